/** The editor's changes to a puzzle. Those that need a goal arranged or a text read ask the module. */

import type { BoardOptions } from "#package/browser.js";

import {
  BLANK,
  type Board,
  type Cell,
  count,
  hasRows,
  isToken,
  type Kind,
  kindOf,
  labelsOf,
  numbers,
  WILDCARD,
  type Order,
  type Puzzle,
  sidesOf,
  WALL,
  written,
} from "../../puzzle.js";
import { read, type Reading } from "../../solver.js";

/** The options that the user has chosen among those that a refusal offered. */
export type Settled = Pick<BoardOptions, "board" | "size" | "blank" | "goal" | "graphFormat" | "unweighted">;

export type Side = "start" | "goal";

/** With more than this share of the numbers from 1 up missing, the labels were not meant as those numbers. */
const MAX_MISSING_SHARE = 0.25;
/** The graph that is offered first: two squares that share an edge, one of them with a diagonal. */
const FIRST_GRAPH = "a b\nb c\nd e\ne f\na d\nb e\nc f\na e\n";

/** Whether the tokens are the numbers from 1 up, but for a slip or two and any that are still to be entered. */
function isNumbered(start: readonly Cell[]): boolean {
  const [tokens, labels] = [start.filter(isToken), new Set(start)];
  const sorted = labelsOf(tokens).map(Number);
  const isRun = sorted.length === tokens.length && sorted.every((number, at) => number === (sorted[0] ?? 0) + at);
  const missing = numbers(tokens.length).filter((number) => !labels.has(number));
  return labels.has(WILDCARD) || (!isRun && missing.length <= Math.max(1, MAX_MISSING_SHARE * tokens.length));
}

/** The goal in this `order` around the walls of `start`, with so many `blanks`. */
async function arranged({ board, start }: Omit<Puzzle, "goal">, order: Order, blanks: number): Promise<Cell[]> {
  const isOwn = !isNumbered(start) && count(start, BLANK) === blanks;
  const tokens = numbers(start.length - count(start, WALL) - blanks);
  const cells = isOwn ? start : start.map((cell) => (cell === WALL ? WALL : (tokens.pop() ?? BLANK)));
  return (await read({ ...board, start: written(board, cells), goal: order, blank: BLANK })).goal;
}

export async function withOrder(puzzle: Puzzle, order: Order, blanks = count(puzzle.goal, BLANK)): Promise<Puzzle> {
  return { ...puzzle, goal: await arranged(puzzle, order, Math.max(1, blanks)) };
}

/** An empty start on `board`. It keeps the `order` of the goal, if the board can have it. */
export async function onBoard(board: Board, order: Order | null): Promise<Puzzle> {
  const name = order === null || (order === "spiral" && !hasRows(kindOf(board))) ? "blank-last" : order;
  const { goal } = await read({ ...board, goal: name });
  return { board, start: goal.map(() => WILDCARD), goal };
}

/** The puzzle on another kind of board. Its cells stay as they are if the board has as many. */
export async function withKind(puzzle: Puzzle, kind: Kind | "graph", order: Order | null): Promise<Puzzle> {
  const [old, cells] = [puzzle.board, puzzle.start.length];
  const side = Math.max(2, Math.round(Math.sqrt(cells)));
  const [rows, columns] = "graph" in old || !hasRows(old.board) ? [side, side] : sidesOf(old);
  const size = hasRows(kind) ? `${rows}x${columns}` : String(cells);
  return withBoard(puzzle, kind === "graph" ? { graph: FIRST_GRAPH } : { board: kind, size }, order);
}

export async function withBoard(puzzle: Puzzle, board: Board, order: Order | null): Promise<Puzzle> {
  const empty = await onBoard(board, order);
  return empty.start.length === puzzle.start.length ? { ...puzzle, board } : empty;
}

/** The puzzle with `content` on one cell. A wall comes and goes on both sides at once. */
export function withCell(puzzle: Puzzle, side: Side, cell: number, content: Cell): Puzzle {
  const changed = (position: readonly Cell[], own: Cell): Cell[] =>
    position.map((old, at) => (at === cell ? own : old));
  const other = side === "start" ? "goal" : "start";
  const next = { ...puzzle, [side]: changed(puzzle[side], content) };
  if ((content === WALL) === (puzzle[other][cell] === WALL)) return next;
  return { ...next, [other]: changed(puzzle[other], content === WALL ? WALL : other === "goal" ? BLANK : WILDCARD) };
}

export function withSwap(puzzle: Puzzle, [a, b]: readonly [number, number]): Puzzle {
  return {
    ...puzzle,
    start: puzzle.start.map((own, cell) => puzzle.start[cell === a ? b : cell === b ? a : cell] ?? own),
  };
}

/**
 * Without a size the reader finds the text's own, and leaves out a heading or a frame. The size that was chosen counts
 * only for a text that cannot be read without it, or that has the same cells with it and so shows no rows.
 */
async function readOn(board: Board, text: Settled & { start?: string }): Promise<Reading> {
  if ("graph" in board) return read({ ...board, ...text });
  const own = read({ ...board, size: undefined, ...text });
  const [chosen, free] = await Promise.allSettled([read({ ...board, ...text }), own]);
  if (chosen.status === "rejected") return own;
  if (free.status === "rejected") return chosen.value;
  return free.value.size !== board.size && String(free.value.start) === String(chosen.value.start) ? chosen.value : own;
}

/** Labels such as 红 have no order, so alone they make no puzzle. They can still be a start for the goal that is there. */
async function readStart(board: Board, text: string, hasOwnGoal: boolean, settled: Settled): Promise<Reading> {
  try {
    return await readOn(board, { ...settled, start: text });
  } catch (error) {
    const alone = hasOwnGoal ? await readOn(board, { ...settled, goal: text }).catch(() => undefined) : undefined;
    if (!alone) throw error;
    return { ...alone, has_goal: false };
  }
}

/** A goal with wildcards can be read only beside its start. */
async function readGoal({ board, start }: Puzzle, text: string, settled: Settled): Promise<Reading> {
  const beside = await read({ ...board, start: written(board, start), goal: text }).catch(() => undefined);
  return beside ?? readOn(board, { ...settled, goal: text });
}

/** The blanks that a start was meant to have. Its highest number tells, if a token was mistyped as a blank. */
function meantBlanks(start: readonly Cell[]): number {
  const [blanks, highest] = [count(start, BLANK), Number(labelsOf(start).at(-1))];
  const meant = start.length - count(start, WALL) - highest;
  return isNumbered(start) && meant >= 1 && meant < blanks ? meant : blanks;
}

export interface Pasted {
  puzzle: Puzzle;
  /** What the reader guessed or left out. */
  notes: string[];
  /** What became of a goal of the user's own, if the text had none. */
  ownGoal?: "kept" | "replaced";
}

/** The puzzle with one side from a text in any notation. A start's text may hold a goal too. */
export async function withText(
  puzzle: Puzzle,
  side: Side,
  text: string,
  order: Order | null,
  settled: Settled,
): Promise<Pasted> {
  const { size, start, goal, has_goal, notes } = await (side === "start"
    ? readStart(puzzle.board, text, order === null, settled)
    : readGoal(puzzle, text, settled));
  const board =
    "graph" in puzzle.board ? puzzle.board : { ...puzzle.board, board: settled.board ?? puzzle.board.board, size };
  const isSameBoard = JSON.stringify(board) === JSON.stringify(puzzle.board);
  if (side === "goal") {
    const kept = goal.map((wanted, cell) => {
      const own = isSameBoard ? (puzzle.start[cell] ?? WILDCARD) : WILDCARD;
      return wanted === WALL ? WALL : own === WALL ? WILDCARD : own;
    });
    return { puzzle: { board, start: kept, goal }, notes };
  }
  if (has_goal) return { puzzle: { board, start, goal }, notes };
  if (order === null && isSameBoard) return { puzzle: { ...puzzle, start }, notes, ownGoal: "kept" };
  const named = await withOrder({ board, start, goal }, order ?? "blank-last", meantBlanks(start));
  return { puzzle: named, notes, ownGoal: order === null ? "replaced" : undefined };
}
