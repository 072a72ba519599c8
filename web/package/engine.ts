/** The worker's side: it runs each call in the module, and recovers when the module runs out of memory. */

import { begin } from "./host.js";
import instantiate, { Engine, __wbg_reset_state as reinstantiate } from "./module.js";
import type { Call, Reply } from "./protocol.js";

/** With less memory than this for tables and searches, a call is not tried again. */
const MIN_CEILING_BYTES = 1 << 20;

function encode(reply: Reply): string {
  return JSON.stringify(reply);
}

/**
 * The handler of a worker's calls. `load` gives the module's bytes, and `watch` a cheap test of whether a flag is
 * raised.
 */
export function handler<Flag>(
  load: () => Promise<BufferSource>,
  watch: (flag: Flag) => () => boolean,
  send: (json: string) => void,
): (call: Call<Flag>) => void {
  let instance: Promise<Instance> | undefined;
  const report = (progress: string): void => send(`{"progress":${progress}}`);
  return ({ flag, ...call }) => {
    const loading = (instance ??= load().then(Instance.start));
    loading
      .then((loaded) => loaded.run(call, flag === undefined ? () => false : watch(flag), report))
      .then(send, (cause: unknown) => send(encode({ error: cause instanceof Error ? cause.message : String(cause) })));
    // The next call loads again, since the network may be back by then.
    loading.catch(() => (instance = undefined));
  };
}

class Instance {
  /** The most bytes for tables and searches. It falls when the device turns out to have less than a call allowed. */
  private ceiling = Infinity;
  private engine = new Engine(this.ceiling);

  static async start(this: void, bytes: BufferSource): Promise<Instance> {
    await instantiate({ module_or_path: bytes });
    if (!Engine.passesSelfCheck()) {
      throw new Error("this browser runs WebAssembly's vector instructions wrongly; update it, or use another");
    }
    return new Instance();
  }

  /**
   * Large arrays that cannot be had end in a `bounded` result by themselves. Any other allocation that fails is a
   * trap, after which the call is made again in a new instance, with half of the memory that the old one got.
   */
  run(
    { request, isForSite, prefersChinese }: Call<unknown>,
    isCancelled: () => boolean,
    report: (progress: string) => void,
  ): string {
    const began = performance.now();
    for (;;) {
      const call = begin({ isCancelled, report });
      try {
        return this.engine.call(request, isForSite, prefersChinese, (performance.now() - began) / 1000);
      } catch (cause) {
        const isOutOfMemory = cause instanceof WebAssembly.RuntimeError && call.panic === undefined;
        const ceiling = isOutOfMemory ? Math.min(this.ceiling, Engine.memoryBytes()) / 2 : this.ceiling;
        this.restart(ceiling < MIN_CEILING_BYTES ? Infinity : ceiling);
        if (call.panic !== undefined) {
          throw new Error(`internal error, please report it with the puzzle: ${call.panic}`, { cause });
        }
        if (!isOutOfMemory) throw cause;
        if (ceiling < MIN_CEILING_BYTES) {
          const reason = prefersChinese ? "已到内存上限" : "the memory limit was reached";
          return encode({ failure: { status: "bounded", reason, code: "memory-limit" } });
        }
      }
    }
  }

  private restart(ceiling: number): void {
    reinstantiate();
    this.ceiling = ceiling;
    this.engine = new Engine(ceiling);
  }
}
