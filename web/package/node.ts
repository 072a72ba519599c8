/** The package in Node. A call's flag is a word of shared memory. */

import { Worker } from "node:worker_threads";

import { newClient } from "./client.js";
import { commands } from "./commands.js";

const client = newClient<Int32Array>({
  start(onReply, onDeath) {
    // The worker is a file, so it must not inherit flags such as --input-type.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReply).on("error", onDeath);
    return {
      send(call) {
        worker.ref();
        worker.postMessage(call);
      },
      rest: () => worker.unref(),
    };
  },
  newFlag: () => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  raise: (flag) => void Atomics.store(flag, 0, 1),
});

export { TilehopError } from "./error.js";
export type * from "./types.js";
export const { solve, hint, review, check, scramble } = commands(client);
