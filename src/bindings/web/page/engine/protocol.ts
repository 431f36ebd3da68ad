/** What the page and the library say to each other. `native/request.rs` has the other side. */

/** A puzzle in parts. A cell goes by its place in reading order. */
export interface Draft {
  shape: Shape;
  alphabet: Alphabet;
  position: Position;
  /** Of the cells of the grid. None at all stand for the usual boxes. */
  regions: (number | null)[];
  /** Each as its part of a rule string. */
  rules: string[];
  about: About;
  /** Prose or drawings that came with it and may be rules. Only the library reads this. */
  doubt?: unknown;
}

/** The grid and its values. The rest, which says where holes and extra cells are, is only for the library. */
export interface Shape {
  rows: number;
  columns: number;
  least: number;
  greatest: number;
}

export type Alphabet = "digits" | "hex" | "letters" | "numbers";

export interface Position {
  values: (number | null)[];
  /** The cells that pencil marks restrict, each with the values that it allows. */
  marks: Partial<Record<number, number[]>>;
}

/** The words that go with a puzzle. No answer depends on them. */
export interface About {
  title: string;
  author: string;
  prose: string;
  /** The names of what its file had and the puzzle lacks, beside those of a doubt. */
  leftOut: string[];
}

export interface Rule {
  text: string;
  name: string;
  cells: number[];
}

export interface Drawn {
  draft: Draft;
  svg: string;
  cells: CellName[];
  /** Of each value, from the least. */
  symbols: string[];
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
  warnings: string[];
}

export type Contents =
  { kind: "cover"; format: string } | { kind: "sudoku"; entries: (Entry | Fault)[]; hasMore: boolean };

export interface ReaderSettings {
  /** That of the file. */
  name?: string;
  format?: string;
  column?: string;
  alphabet?: Alphabet;
  ignore?: string[];
}

export interface Exported {
  text: string;
  /** What the puzzle has and the text lacks, in words. */
  dropped: string[];
}

export type Verdict = "unique" | "multiple" | "none" | "unknown";

/** Such as `r1c2`. */
export type CellName = string;

export interface Checked {
  verdict: Verdict;
  /** The values of one solution, if any is known. */
  solution: number[];
  /** The pairs of givens that break a rule by themselves. */
  clashes: [CellName, CellName][];
  /** What was left out, and what holds without it. */
  doubt: string | null;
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

export interface Proof {
  proved: { claim: string; formula: string; proof: string } | null;
}

export interface Order {
  /** `givens` for the present rules; or else `plain`, `killer`, `jigsaw` or the name of a drawing. */
  kind: string;
  /** A side, or `samurai`. */
  size: string;
  /** The ends of the range of ratings. Either may be empty. */
  least: string;
  most: string;
  seed: number;
}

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
  positions: Position[];
}

export interface Mistake extends Candidate {
  kind: "entry" | "removed-mark";
}

export interface Hint {
  verdict: Verdict;
  mistakes: Mistake[];
  placed: Candidate | null;
  steps: Deduction[];
}

export interface Lap {
  engine: string;
  seconds: number;
  outcome: { verdict: Verdict; stats: { guesses: number } };
}

export interface Matrix {
  items: string[];
  primaries: number;
  options: [item: string, colour: string | null][][];
}

export interface Cover {
  options: number[];
  descriptions: string[];
  cost: string | null;
}

export interface Solved {
  cover: Cover | null;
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
  read: [ReaderSettings, Contents];
  blank: [{ size: string }, Draft];
  draw: [{ draft: Draft }, Drawn];
  export: [{ draft: Draft; form: string }, Exported];
  check: [{ draft: Draft }, Checked];
  analyze: [{ draft: Draft }, Unique | Ambiguous | Broken | { verdict: "unknown" }];
  count: [{ draft: Draft }, Counted];
  generate: [{ draft: Draft; order: Order }, { draft: Draft | null }];
  rate: [{ draft: Draft }, Rated];
  hint: [{ draft: Draft; position: Position }, Hint];
  prove: [{ draft: Draft }, Proof];
  race: [{ draft: Draft }, Lap];
  detectCover: [object, string[]];
  solveCover: [{ format: string; shown: number[][] }, Solved];
  countCovers: [{ format: string; distinct: boolean }, Counted & { total?: string; warnings: string[] }];
  proveCover: [{ format: string }, Proof];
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
