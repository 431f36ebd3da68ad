/** One instance of the WebAssembly build. Its calls block, so the page makes them in a worker. */

import type { Job, Reply, Request } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(requestLength: number): void;
}

/** The library refused a request. The message is for the user. */
export class Refusal extends Error {}

export class Library {
  private readonly exports: Exports;
  private onReply: (reply: object) => void = () => undefined;

  constructor(module: WebAssembly.Module) {
    const host = {
      now: (): number => performance.now(),
      take_reply: (start: number, length: number): void => {
        this.onReply(JSON.parse(new TextDecoder().decode(this.bytes(start, length))) as object);
      },
    };
    this.exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  /** Returns the last reply. */
  call<J extends Job>(job: J, request: Request<J>, onEach?: (reply: Reply<J>) => void): Reply<J> {
    const encoder = new TextEncoder();
    const { file = "", seconds = null, ...rest } = request;
    const head = encoder.encode(JSON.stringify([{ [job]: rest }, seconds]));
    const tail = typeof file === "string" ? encoder.encode(file) : file;
    const input = this.bytes(this.exports.reserve(head.length + tail.length), head.length + tail.length);
    input.set(head);
    input.set(tail, head.length);

    // Throwing from within the call would skip the library's clean-up.
    let last: object = {};
    this.onReply = (reply): void => {
      last = reply;
      if (!("failure" in reply)) onEach?.(reply as Reply<J>);
    };
    this.exports.answer(head.length);
    if ("failure" in last) throw new Refusal(String(last.failure));
    return last as Reply<J>;
  }

  /** Addresses cross as signed numbers. */
  private bytes(start: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, length);
  }
}
