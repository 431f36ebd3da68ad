/** A worker's first message is the compiled library, and the others are requests. */

import { Library, Refusal } from "./library.ts";
import type { Job, Message, Request } from "./protocol.ts";

function send(message: Message): void {
  postMessage(message);
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>): void => {
  let library = new Library(module);
  onmessage = ({ data: [job, request] }: MessageEvent<[Job, Request<Job>]>): void => {
    try {
      library.call(job, request, (reply) => {
        send({ reply });
      });
      send({ end: true });
    } catch (error) {
      if (error instanceof Refusal) {
        send({ end: true, failure: error.message });
        return;
      }
      // After a trap, nothing in the instance's memory can be trusted.
      library = new Library(module);
      const failure = `the engine stopped, perhaps for lack of memory (${String(error)}); try the command line`;
      send({ end: true, failure });
    }
  };
};
