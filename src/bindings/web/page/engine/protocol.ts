/** What the page and the library say to each other. `native/request.rs` has the other side. */

/** A puzzle in parts. Cells are in reading order, or go by their place in it. */
export interface Draft {
  side: number;
  /** 0 is an empty cell. */
  givens: number[];
  /** The cells that pencil marks restrict, each with the values that it allows. */
  marks: Partial<Record<number, number[]>>;
  /** None at all stand for the usual boxes. */
  regions: (number | null)[];
  /** Each as its part of a note. */
  rules: string[];
  title?: string;
  /** Prose or drawings that came with it and may be rules. Only the library reads this. */
  doubt?: unknown;
}

export interface Rule {
  text: string;
  name: string;
  cells: number[];
}

export interface Drawing {
  draft: Draft;
  svg: string;
  rules: Rule[];
  hasUsualBoxes: boolean;
  /** The puzzle in characters that an address can hold. */
  packed: string;
}

export interface Fault {
  fault: string;
}

export interface Entry {
  draft: Draft;
  title: string | null;
  warnings: string[];
}

export type Contents =
  { kind: "cover"; format: string } | { kind: "sudoku"; entries: (Entry | Fault)[]; hasMore: boolean };

export type Form = { name: string } & ({ text: string } | Fault);

export type Verdict = "unique" | "multiple" | "none" | "unknown";

/** Such as `r1c2`. */
export type CellName = string;

export interface Checked {
  verdict: Verdict;
  solutions?: string[];
  /** What was left out, and what holds without it. */
  doubt?: string;
  stats: { nodes: number; guesses: number };
}

export interface Unique {
  verdict: "unique";
  spare: CellName[];
  spare_rules?: string[];
}

export interface Ambiguous {
  verdict: "multiple";
  candidates: Record<CellName, number[]>;
  add: Record<CellName, number>;
}

export interface Broken {
  verdict: "none";
  conflict: CellName[];
  repairs: CellName[];
  conflict_rules?: string[];
  repair_rules?: string[];
  corrections?: string[];
}

export interface Counted {
  /** Too large for a number. */
  count: string;
  exact: boolean;
}

export type Order = { rated: { least: string; most: string } } | "givens" | "killer" | "jigsaw";

export interface Candidate {
  cell: CellName;
  value: number;
}

export interface Deduction {
  rating: string;
  technique: string;
  reason: string;
  cells: CellName[];
  placed: Candidate | null;
  removed: Candidate[];
}

export interface Rated {
  verdict: Verdict;
  rating: string | null;
  scale: "sudoku-explainer" | "quadrille";
  technique: string | null;
  steps?: Deduction[];
  /** Before each step, and after the last. */
  positions: Draft[];
}

export interface Lap {
  engine: string;
  seconds: number;
  outcome: Checked;
}

export interface Matrix {
  items: string[];
  primaries: number;
  options: [item: string, colour: string | null][][];
}

export interface Solved {
  cover: { options: number[]; descriptions: string[]; cost: string | null } | null;
  reason: string | null;
  svg: string | null;
  matrix: Matrix | null;
  warnings: string[];
}

export type Move =
  | { move: "choose"; item: number; options: number[] }
  | { move: "cover"; item: number; is_coloured: boolean; hidden: number[] }
  | { move: "try"; option: number }
  | { move: "dead-end"; item: number }
  | { move: "solution"; options: number[] }
  | { move: "uncover"; item: number; restored: number[] }
  | { move: "take-back"; option: number };

export interface Dance {
  matrix: Matrix;
  steps: Move[];
  isCut: boolean;
}

/** The arguments and the reply of each job. Only a race replies more than once. */
interface Jobs {
  read: [{ name: string; ignore: string[] }, Contents];
  draw: [{ draft: Draft }, Drawing];
  export: [{ draft: Draft }, Form[]];
  check: [{ draft: Draft }, Checked];
  analyze: [{ draft: Draft }, Unique | Ambiguous | Broken | { verdict: "unknown" }];
  count: [{ draft: Draft }, Counted];
  generate: [{ draft: Draft; seed: number; order: Order }, { draft: Draft | null }];
  rate: [{ draft: Draft }, Rated];
  race: [{ draft: Draft }, Lap];
  solveCover: [{ format: string; shown: number[][] }, Solved];
  countCovers: [{ format: string; distinct: boolean }, Counted & { total?: string; warnings: string[] }];
  dance: [object, Dance];
}

export type Job = keyof Jobs;
export type Reply<J extends Job> = Jobs[J][1];
export type Request<J extends Job> = Jobs[J][0] & {
  /** For each search of the job. */
  seconds?: number;
  /** The text or bytes that the job reads. */
  file?: string | Uint8Array;
};

/** From a worker: any number of replies, and then an end, which may be a failure. */
export type Message = { reply: unknown } | { end: true; failure?: string };
