import type { Failure, Offer } from "./protocol.js";
import type { Scramble } from "./types.js";

/** Why a call has no result. An unsolvable puzzle or a spent limit is a result, and not an error. */
export class TilehopError extends Error {
  override readonly name = "TilehopError";
  /** `invalid` for bad input, or `bounded` if a limit stopped a set of scrambles. */
  readonly status: "invalid" | "bounded";
  /** The kind of its message, as a stable word such as `bad-option` or `time-limit`. */
  readonly code: string;
  /** What was guessed or left out in reading, which may be what explains the error. */
  readonly notes: string[];
  /** The scrambles that were made before the limit. */
  readonly results: Scramble[];

  constructor({ status, reason, code, notes = [] }: Failure, results: Scramble[] = []) {
    super(reason);
    this.status = status;
    this.code = code;
    this.notes = notes;
    this.results = results;
  }
}

/** A refusal on the site, which has a button for each of its `offers`. */
export class OfferingError extends TilehopError {
  readonly offers: Offer[];

  constructor(failure: Failure) {
    super(failure);
    this.offers = failure.offers ?? [];
  }
}
