/** The worker in Node. */

import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { handler } from "./engine.js";

parentPort?.on(
  "message",
  handler<Int32Array>(
    () => readFile(new URL("./module_bg.wasm", import.meta.url)),
    (flag) => () => Atomics.load(flag, 0) !== 0,
    (reply) => parentPort?.postMessage(reply),
  ),
);
