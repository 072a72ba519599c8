/**
 * The client in a page or a worker. Shared memory would need special headers from the server, so a call's flag is
 * the address of an empty blob, and it is raised by revoking that address.
 */

import { type Client, newClient } from "./client.js";

export const client: Client = newClient<string>({
  start(onReply, onDeath) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<string>) => onReply(event.data);
    worker.onerror = (event) => {
      worker.terminate();
      const unloaded = 'its script could not be loaded; with a bundler, see "Bundlers" in the README of the package';
      onDeath(new Error(`tilehop's worker failed: ${event.message || unloaded}`));
    };
    return { send: (call) => worker.postMessage(call), rest: () => undefined };
  },
  newFlag: () => URL.createObjectURL(new Blob()),
  raise: (address) => URL.revokeObjectURL(address),
});
