/** The messages between the caller's thread and the worker. The worker answers calls in the order that they came. */

import type { Progress, Scramble } from "./types.js";

export interface Call<Flag> {
  /** The JSON of `[command, options]`. */
  request: string;
  /** The site's messages name no options. It gets `offers` instead. */
  isForSite: boolean;
  /** Whether that is the language, unless the options name another. */
  prefersChinese: boolean;
  /** What the worker polls to learn that the call is cancelled. A message could not reach it while it searches. */
  flag?: Flag;
}

/** An option that would settle a refusal. */
export interface Offer {
  option: string;
  value: string;
  /** The option and its value in words, and what they would settle, which may be empty. */
  label: string;
  purpose: string;
}

export interface Failure {
  status: "invalid" | "bounded";
  reason: string;
  code: string;
  notes?: string[];
  offers?: Offer[];
}

/** It is sent as JSON text, so that a long solution becomes objects only once, in the caller's thread. */
export type Reply =
  | { progress: Progress }
  | { result: unknown }
  | { failure: Failure; results?: Scramble[] }
  /** Something that is no fault of the input, such as a module that cannot be loaded. */
  | { error: string };
