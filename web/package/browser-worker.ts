/** The worker in a browser. */

import { handler } from "./engine.js";
import type { Call } from "./protocol.js";

/** Reading a flag takes up to a millisecond, so it is done this often. Stopping still feels immediate. */
const POLL_MILLISECONDS = 80;

async function load(): Promise<ArrayBuffer> {
  const response = await fetch(new URL("./module_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  return response.arrayBuffer();
}

function isReadable(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function watch(address: string): () => boolean {
  let [due, isRaised] = [performance.now() + POLL_MILLISECONDS, false];
  return () => {
    if (isRaised || performance.now() < due) return isRaised;
    isRaised = !isReadable(address);
    due = performance.now() + POLL_MILLISECONDS;
    if (isRaised && !isReadable(neverRaised)) {
      throw new Error("a signal needs `blob:` in the connect-src of the page's Content-Security-Policy");
    }
    return isRaised;
  };
}

const neverRaised = URL.createObjectURL(new Blob());
const handle = handler(load, watch, (reply) => postMessage(reply));
onmessage = (event: MessageEvent<Call<string>>) => handle(event.data);
