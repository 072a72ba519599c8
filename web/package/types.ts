/** The options and the results. The options are the command's flags, and the results have the keys of its JSON. */

import type * as generated from "./generated.js";
import type { Moves, Position } from "./values.js";

export type { Check, NextMove, Progress, Result, Review, Scramble } from "./generated.js";
export type { Cell, Move, Moves, Position } from "./values.js";

export type BoardOptions = generated.BoardSettings;

export interface RunOptions extends generated.RunSettings {
  /** Stops the work as Ctrl-C stops the command: the result has what is known by then. */
  signal?: AbortSignal;
  /** Is told how long work is going, when a bound changes and otherwise ten times a second. */
  onProgress?: (progress: generated.Progress) => void;
}

export type PuzzleOptions = BoardOptions & RunOptions & generated.PuzzleSettings;
export type SolveOptions = PuzzleOptions & generated.SolveSettings;
export type CheckOptions = PuzzleOptions & generated.CheckSettings;
export type ReviewOptions = PuzzleOptions & { moves: Moves };
export type ScrambleOptions = BoardOptions & RunOptions & generated.ScrambleSettings;

export type Hint = generated.Result & Required<Pick<generated.Result, "next">>;

/** A command on a start and perhaps a goal. With `after` or `scenario`, the start may be left out too. */
export interface Command<Options, Answer> {
  (start: Position, goal?: Position | null, options?: Options): Promise<Answer>;
  (start: Position, options: Options): Promise<Answer>;
  (options: Options): Promise<Answer>;
}

export interface ScrambleCommand {
  (goal: Position, options?: ScrambleOptions): Promise<generated.Scramble[]>;
  (options: ScrambleOptions): Promise<generated.Scramble[]>;
}
