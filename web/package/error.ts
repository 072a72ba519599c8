import type { Scramble } from "./types.js";

/** Why a call has no result. An unsolvable puzzle or a spent limit is a result, and not an error. */
export class TilehopError extends Error {
  override readonly name = "TilehopError";
  /** `invalid` for bad input, or `bounded` if a limit stopped a set of scrambles. */
  readonly status: "invalid" | "bounded";
  /** What was guessed or left out in reading, which may be what explains the error. */
  readonly notes: string[];
  /** The scrambles that were made before the limit. */
  readonly results: Scramble[];

  constructor(status: "invalid" | "bounded", reason: string, notes: string[] = [], results: Scramble[] = []) {
    super(reason);
    this.status = status;
    this.notes = notes;
    this.results = results;
  }
}
