/** The messages between the caller's thread and the worker. The worker answers calls in the order that they came. */

import type { Progress, Scramble } from "./types.js";

export interface Call<Flag> {
  /** The request, as the module reads it. */
  request: string;
  /** What the worker polls to learn that the call is cancelled. A message could not reach it while it searches. */
  flag?: Flag;
}

/** It is sent as JSON text, so that a long solution becomes objects only once, in the caller's thread. */
export type Reply =
  | { progress: Progress }
  | { result: unknown }
  | { failure: { status: "invalid" | "bounded"; reason: string; notes: string[] }; results?: Scramble[] }
  /** Something that is no fault of the input, such as a module that cannot be loaded. */
  | { error: string };
