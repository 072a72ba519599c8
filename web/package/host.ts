/** The functions that the module imports. They act for the call that is running. */

interface RunningCall {
  isCancelled: () => boolean;
  report: (progress: string) => void;
  /** The message of the module's panic, if it has had one. */
  panic?: string;
}

let running: RunningCall | undefined;

export function begin(call: RunningCall): RunningCall {
  return (running = call);
}

export function isCancelled(): boolean {
  return running?.isCancelled() ?? false;
}

export function report(progress: string): void {
  running?.report(progress);
}

export function panicked(message: string): void {
  if (running) running.panic = message;
}
