/** A puzzle as the site holds it. While it is being entered, its start and its goal need not fit each other. */

import type { BoardOptions } from "#package/browser.js";

/** A token's label, or one of these three. No label is one of them. */
export type Cell = string;
export const BLANK = ".";
export const WALL = "@";
/** In a goal, a cell that may hold anything. In a start, one that is still to be entered. */
export const WILDCARD = "?";

export const KINDS = ["grid", "torus", "knight", "ring", "line"] as const;
export type Kind = (typeof KINDS)[number];
export const ORDERS = ["blank-last", "blank-first", "spiral"] as const;
export type Order = (typeof ORDERS)[number];
export const GRAPH_FORMATS = ["edges", "adjacency", "matrix"] as const;
type GraphFormat = (typeof GRAPH_FORMATS)[number];
export type Metric = NonNullable<BoardOptions["metric"]>;

/** The options that choose a board. The size is `3x4`, or for a ring or line the number of cells. */
export type Board = { board: Kind; size: string; reach?: number } | GraphBoard;

/** A graph in an address was drawn for its author, so neither its weights nor a doubt about its lines keeps it shut. */
interface GraphBoard {
  graph: string;
  graphFormat?: GraphFormat;
  unweighted?: true;
  seen?: true;
}

export interface Puzzle {
  board: Board;
  start: readonly Cell[];
  goal: readonly Cell[];
}

export function isToken(cell: Cell | undefined): boolean {
  return cell !== undefined && cell !== BLANK && cell !== WALL && cell !== WILDCARD;
}

export function kindOf(board: Board): Kind | "graph" {
  return "graph" in board ? "graph" : board.board;
}

export function hasRows(kind: Kind | "graph"): boolean {
  return kind === "grid" || kind === "torus" || kind === "knight";
}

/** The rows and the columns. A ring or line is one row. */
export function sidesOf({ size }: { size: string }): [rows: number, columns: number] {
  const [first = 1, second] = size.split("x").map(Number);
  return second === undefined ? [1, first] : [first, second];
}

/** The canonical form, `1 2 3/4 5 6/7 8 .`. */
export function written(board: Board, cells: readonly Cell[]): string {
  const columns = "graph" in board ? cells.length : sidesOf(board)[1];
  return cells.map((cell, at) => (at === 0 ? "" : at % columns === 0 ? "/" : " ") + cell).join("");
}

export function cellsOf(text: string): Cell[] {
  return text.split(/[ /]/);
}

export function count(cells: readonly Cell[], content: Cell): number {
  return cells.filter((cell) => cell === content).length;
}

/** The different labels among `cells`, with numbers in the order of their values. */
export function labelsOf(cells: readonly Cell[]): Cell[] {
  return [...new Set(cells.filter(isToken))].sort(new Intl.Collator("en", { numeric: true }).compare);
}

/** The labels from 1 up to `last`. */
export function numbers(last: number): Cell[] {
  return Array.from({ length: last }, (_, at) => String(at + 1));
}

export function isGoal(position: readonly Cell[], goal: readonly Cell[]): boolean {
  return goal.every((wanted, cell) => wanted === WILDCARD || wanted === position[cell]);
}
