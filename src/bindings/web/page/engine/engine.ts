/** The library as the page sees it: promises, which workers keep. */

import type { Job, Message, Reply, Request } from "./protocol.ts";

/** More would only hold memory. */
const MOST_IDLE_WORKERS = 2;
const COVER_JOBS: Job[] = ["detectCover", "solveCover", "countCovers", "proveCover", "dance"];
const TOOL_JOBS: Job[] = ["count", "export", "generate", "hint", "prove", "race", "rate"];

export interface Limits {
  /** Once it is aborted, no reply is passed on and the promise is rejected. */
  signal: AbortSignal;
  /** For each search of the job. */
  seconds: number;
}

const NO_LIMITS: Limits = { signal: new AbortController().signal, seconds: Infinity };

interface Call {
  onReply(reply: unknown): void;
  onEnd(failure?: string): void;
}

/** The way to a worker, which answers calls in the order in which they were made. */
class Connection {
  private readonly worker = new Worker(new URL("worker.js", import.meta.url));
  private readonly calls: Call[] = [];
  private isBroken = false;

  constructor(module: WebAssembly.Module) {
    this.worker.postMessage(module);
    this.worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      if ("reply" in data) this.calls[0]?.onReply(data.reply);
      else this.calls.shift()?.onEnd(data.failure);
    };
    this.worker.onerror = (): void => {
      this.close();
    };
  }

  /** Resolves to the last reply. */
  call<J extends Job>(job: J, request: Request<J>, onEach?: (reply: Reply<J>) => void): Promise<Reply<J>> {
    return new Promise((resolve, reject) => {
      let last: Reply<J>;
      this.calls.push({
        onReply(reply: Reply<J>): void {
          last = reply;
          onEach?.(reply);
        },
        onEnd(failure?: string): void {
          if (failure === undefined) resolve(last);
          else reject(new Error(failure));
        },
      });
      if (this.isBroken) this.close();
      else this.worker.postMessage([job, request]);
    });
  }

  get isOpen(): boolean {
    return !this.isBroken;
  }

  close(): void {
    this.isBroken = true;
    this.worker.terminate();
    for (const call of this.calls.splice(0)) call.onEnd("the engine could not be started; reload the page");
  }
}

async function compile(name: string): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(name, import.meta.url));
  // Compiling as it streams would need a content type that not every host sends.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The workers that search with one module. */
class Pool {
  private readonly module: WebAssembly.Module;
  private readonly idle: Connection[];

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.idle = [new Connection(module)];
  }

  /** The signal ends the worker, since memory that could carry a flag to it needs headers that not every host sends. */
  async search<J extends Job>(
    job: J,
    request: Request<J>,
    signal: AbortSignal,
    onEach?: (reply: Reply<J>) => void,
  ): Promise<Reply<J>> {
    signal.throwIfAborted();
    const connection = this.idle.shift() ?? new Connection(this.module);
    // The next search then finds a worker that has started already.
    if (this.idle.length === 0) this.idle.push(new Connection(this.module));
    const close = (): void => {
      connection.close();
    };
    signal.addEventListener("abort", close);
    try {
      return await connection.call(job, request, onEach);
    } finally {
      signal.removeEventListener("abort", close);
      if (connection.isOpen && this.idle.length < MOST_IDLE_WORKERS) this.idle.unshift(connection);
      else connection.close();
    }
  }
}

/** A module that is loaded when it is first needed. */
class LazyPool {
  private readonly file: string;
  private readonly purpose: string;
  private pool: Promise<Pool> | undefined;

  constructor(file: string, purpose: string) {
    this.file = file;
    this.purpose = purpose;
  }

  async load(): Promise<Pool> {
    this.pool ??= compile(this.file).then((module) => new Pool(module));
    try {
      return await this.pool;
    } catch {
      this.pool = undefined;
      throw new Error(
        `the engine for ${this.purpose} could not be loaded; check the connection, and try again`,
      );
    }
  }
}

export class Engine {
  /** Edits have a worker of their own, so that they never wait for a search. */
  private readonly editor: Connection;
  private readonly puzzles: Pool;
  private readonly tools = new LazyPool("tools.wasm", "exports, counts, ratings and new puzzles");
  private readonly covers = new LazyPool("covers.wasm", "exact covers");

  private constructor(module: WebAssembly.Module) {
    this.editor = new Connection(module);
    this.puzzles = new Pool(module);
  }

  static async load(): Promise<Engine> {
    return new Engine(await compile("puzzles.wasm"));
  }

  /** For the jobs that do not search. */
  ask<J extends "read" | "blank" | "draw">(job: J, request: Request<J>): Promise<Reply<J>> {
    return this.editor.call(job, request);
  }

  async search<J extends Job>(
    job: J,
    request: Request<J>,
    { signal, seconds } = NO_LIMITS,
    onEach?: (reply: Reply<J>) => void,
  ): Promise<Reply<J>> {
    let pool = this.puzzles;
    if (COVER_JOBS.includes(job)) pool = await this.covers.load();
    else if (TOOL_JOBS.includes(job)) pool = await this.tools.load();
    return pool.search(job, { ...request, seconds }, signal, onEach);
  }
}
