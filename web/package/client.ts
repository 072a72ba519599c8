/** The caller's side of the worker that holds the module. */

import { OfferingError, TilehopError } from "./error.js";
import type { Call, Reply } from "./protocol.js";
import { request } from "./request.js";
import type { RunOptions } from "./types.js";

/** What differs between a browser and Node. */
export interface Platform<Flag> {
  /** Starts a worker. */
  start(onReply: (json: string) => void, onDeath: (cause: Error) => void): WorkerHandle<Flag>;
  newFlag(): Flag;
  /** Tells the worker to stop. It is also called once the call is over, to free the flag. */
  raise(flag: Flag): void;
}

export interface WorkerHandle<Flag> {
  send(call: Call<Flag>): void;
  /** Says that no call is waiting, so that the worker need not keep a process alive. */
  rest(): void;
}

interface Waiting {
  resolve: (result: unknown) => void;
  reject: (cause: Error) => void;
  onProgress: RunOptions["onProgress"];
}

/** Runs a command with these options, and gives its result. */
export type Client = (command: string, options: RunOptions, isForSite?: boolean) => Promise<unknown>;

let systemLocale: string | undefined;

function prefersChinese({ lang }: RunOptions): boolean {
  // Node 20 has no navigator.
  const locale =
    lang ?? (systemLocale ??= globalThis.navigator?.language ?? new Intl.Collator().resolvedOptions().locale);
  return String(locale).startsWith("zh");
}

/** The worker starts at the first call, and keeps its tables for the later ones. */
export function newClient<Flag>(platform: Platform<Flag>): Client {
  const queue: Waiting[] = [];
  let worker: WorkerHandle<Flag> | undefined;

  function onReply(json: string): void {
    const reply = JSON.parse(json) as Reply;
    if ("progress" in reply) return queue[0]?.onProgress?.(reply.progress);
    const waiting = queue.shift();
    if (queue.length === 0) worker?.rest();
    if ("result" in reply) return waiting?.resolve(reply.result);
    if ("error" in reply) return waiting?.reject(new Error(reply.error));
    const { failure, results } = reply;
    waiting?.reject(failure.offers?.length ? new OfferingError(failure) : new TilehopError(failure, results));
  }

  function onDeath(cause: Error): void {
    worker = undefined;
    for (const waiting of queue.splice(0)) waiting.reject(cause);
  }

  return async (command, { signal, onProgress, ...options }, isForSite = false) => {
    const call = {
      request: request(command, options),
      isForSite,
      prefersChinese: prefersChinese(options),
      flag: signal ? platform.newFlag() : undefined,
    };
    const raise = (): void => {
      if (call.flag !== undefined) platform.raise(call.flag);
    };
    if (signal?.aborted) raise();
    signal?.addEventListener("abort", raise);
    try {
      return await new Promise((resolve, reject) => {
        (worker ??= platform.start(onReply, onDeath)).send(call);
        queue.push({ resolve, reject, onProgress });
      });
    } finally {
      signal?.removeEventListener("abort", raise);
      raise();
    }
  };
}
