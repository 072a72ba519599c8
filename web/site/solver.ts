/** The site's calls to the module: the package's commands, and three that only the site has. */

import { client as packageClient } from "#package/browser-client.js";
import type { PuzzleOptions } from "#package/browser.js";
import type { Client } from "#package/client.js";
import { commands } from "#package/commands.js";
import type { Explanation } from "#package/generated.js";
import type { Places, Step } from "#page/board.js";

import { BLANK, type Board, type Cell, type Metric, type Order, type Puzzle, written } from "./puzzle.js";

export type { Explanation, Trial } from "#package/generated.js";

/** Its messages are in the language that the page has now. */
const client: Client = (command, options) =>
  packageClient(command, { ...options, lang: document.documentElement.lang.startsWith("zh") ? "zh" : "en" }, true);

export const { solve, hint, review, scramble } = commands(client);

/** `Scene` in the crate tilehop-draw. */
export interface Scene {
  view: string;
  shape: "small" | "large";
  sizes: string;
  start: string;
  goal: string;
  places: Places;
  steps: Step[];
}

/** `Unsolvable` in the crate tilehop-wasm. */
export interface Diagnosis {
  rule: "cut-off" | "confined" | "no-blank" | "parity" | "cyclic-order" | "hexagon";
  cells: number[];
  swap: [number, number] | null;
  reason: string;
}

/** `Drawing` in the crate tilehop-wasm, with the puzzle that it shows. */
export interface Drawing {
  puzzle: Puzzle;
  scene: Scene;
  order: Order | null;
  mismatch: string | null;
  unsolvable: Diagnosis | null;
  other_orders: Order[];
}

export interface Reading {
  size: string;
  start: Cell[];
  goal: Cell[];
  has_goal: boolean;
  notes: string[];
}

/** Any small puzzle would do: solving it takes well under a millisecond, once the code is compiled. */
const WARM_UP: PuzzleOptions = { start: "4 5 0/1 2 3" };

/**
 * A browser compiles each of the module's functions when it is first called, which is half of the time of a first small
 * solve. This has that done while the visitor reads the page.
 */
export function warmUp(): void {
  // A worker that fails is reported by the next call that the visitor waits for.
  client("solve", WARM_UP).catch(() => undefined);
}

/** The options that put `puzzle` to a command. */
export function question({ board, start, goal }: Puzzle, metric: Metric): PuzzleOptions {
  return { ...board, start: written(board, start), goal: written(board, goal), blank: BLANK, metric };
}

export async function explain(options: PuzzleOptions): Promise<Explanation> {
  return (await client("explain", options)) as Explanation;
}

/** The cells of a start in any notation and of its goal, or without a start, those of the goal as both. */
export async function read(options: PuzzleOptions): Promise<Reading> {
  return (await client("read", options)) as Reading;
}

export async function draw(puzzle: Puzzle): Promise<Drawing> {
  const options: PuzzleOptions = {
    ...puzzle.board,
    start: puzzle.start,
    goal: puzzle.goal,
  };
  const { start, goal, ...drawing } = (await client("draw", options)) as Omit<Drawing, "puzzle"> & Reading;
  return { ...drawing, puzzle: { board: puzzle.board, start, goal } };
}

/** The cells of a position that the module wrote. */
export async function cellsOfPosition(board: Board, position: string): Promise<Cell[]> {
  return (await read({ ...board, goal: position })).goal;
}
