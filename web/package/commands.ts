/** The package's functions, on any platform's client. */

import type { Client } from "./client.js";
import { TilehopError } from "./error.js";
import { named } from "./request.js";
import type * as types from "./types.js";

export interface Commands {
  /** Finds a shortest solution, or that there is none, or the best solution and lower bound that the limits allow. */
  solve: types.Command<types.SolveOptions, types.Result>;
  /** Solves the puzzle, and gives every legal move, best first, with the distance that it leaves. */
  hint: types.Command<types.PuzzleOptions, types.Hint>;
  /** Finds where the `moves` were wasted, and a solution that is no longer. */
  review: types.Command<types.ReviewOptions, types.Review>;
  /** Says whether the puzzle is solvable, or whether the `moves` solve it. */
  check: types.Command<types.CheckOptions, types.Check>;
  /** Makes random positions that can reach the goal. */
  scramble: types.ScrambleCommand;
}

export function commands(client: Client): Commands {
  function onPuzzle<Answer>(command: string): (...values: unknown[]) => Promise<Answer> {
    return async (...values) => (await client(command, named(["start", "goal"], values))) as Answer;
  }

  async function scramble(...values: unknown[]): Promise<types.Scramble[]> {
    const options: types.ScrambleOptions = named(["goal"], values);
    const seed = (options.seed ??= Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
    // JSON would round a seed of more than 53 bits.
    const withSeed = (rows: types.Scramble[]): types.Scramble[] => rows.map((row) => Object.assign(row, { seed }));
    try {
      return withSeed((await client("scramble", options)) as types.Scramble[]);
    } catch (error) {
      if (error instanceof TilehopError) withSeed(error.results);
      throw error;
    }
  }

  return {
    solve: onPuzzle("solve"),
    hint: onPuzzle("hint"),
    review: onPuzzle("review"),
    check: onPuzzle("check"),
    scramble,
  };
}
