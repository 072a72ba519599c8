/** A long call to the solver, as state. */

import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Progress, RunOptions } from "#package/browser.js";

type Listeners = Required<Pick<RunOptions, "signal" | "onProgress">>;

interface WorkState {
  /** It is there for as long as the call runs. */
  progress?: Partial<Progress>;
  error?: Error;
}

export interface Work extends WorkState {
  /** Makes `call`, in place of any that is running, and gives its result to `use`. */
  start: <T>(call: (listeners: Listeners) => Promise<T>, use: (result: T) => void) => void;
  /** Has the call end with what it knows. */
  stop: () => void;
  /** Ends the call and drops its result, as leaving the screen does. */
  drop: () => void;
}

/** The `drop` of each screen that is shown. */
const drops = new Set<() => void>();

/** Ends every call. The worker takes calls in order, so another puzzle cannot even be drawn before that. */
export function dropAllWork(): void {
  for (const drop of drops) drop();
}

export function useWork(): Work {
  const [state, setState] = useState<WorkState>({});
  const running = useRef<AbortController | undefined>(undefined);
  const stop = useCallback(() => running.current?.abort(), []);
  const drop = useCallback(() => {
    stop();
    running.current = undefined;
    setState({});
  }, [stop]);
  const start = useCallback<Work["start"]>(
    (call, use) => {
      stop();
      const own = (running.current = new AbortController());
      const update = (next: WorkState): boolean => {
        if (running.current === own) setState(next);
        return running.current === own;
      };
      update({ progress: {} });
      call({ signal: own.signal, onProgress: (progress) => update({ progress }) }).then(
        (result) => update({}) && use(result),
        // A call that was stopped before it had any result is no error.
        (error: Error) => update(own.signal.aborted ? {} : { error }),
      );
    },
    [stop],
  );
  useLayoutEffect(() => {
    drops.add(drop);
    return () => {
      drops.delete(drop);
      drop();
    };
  }, [drop]);
  return { ...state, start, stop, drop };
}
