// Made from the Rust types by `UPDATE_EXPECT=1 cargo test -p tilehop-common`. Do not edit it.

import type { Move, Moves, Position } from "./values.js";

export interface RunSettings {
  /** Seconds, or text such as `"500ms"`. The default is 30 seconds, and `Infinity` is no limit. */
  timeLimit?: number | string;
  /** For tables and searches: bytes, or text such as `"512M"`. The default is 160 MiB, and the most 2 GiB. */
  memory?: number | string;
  /** How to search. All but `auto` are as the textbooks have them. */
  method?: "auto" | "bfs" | "bidirectional" | "astar" | "idastar";
  /** The estimate that `astar` and `idastar` use. */
  heuristic?: "misplaced" | "manhattan" | "linear-conflict";
  /** Whose direction U, D, L and R name. The default is `tile`. */
  letters?: "tile" | "blank";
  /** The language of reasons and notes. The default is the system's. */
  lang?: "en" | "zh";
}

export interface BoardSettings {
  /** A position, or `blank-last` (the default), `blank-first`, `spiral` or `in-place`. */
  goal?: Position;
  /** The kind of board. The default is `grid`. */
  board?: "grid" | "torus" | "knight" | "ring" | "line";
  /** Rows by columns (`"3x4"` or `[3, 4]`), or the cells of a ring or line, where the position does not show it. */
  size?: string | number | readonly [rows: number, columns: number];
  /** On a ring or line, how many cells a token may move at once. */
  reach?: number;
  /** Any board: a list of edges, or the text of a graph file. */
  graph?: string | readonly (readonly [number | string, number | string])[];
  /** What the lines of that text are, where they could be more than one of these. */
  graphFormat?: "edges" | "adjacency" | "matrix";
  /** Read a graph that has edge weights as if it had none. */
  unweighted?: boolean;
  /** The text of a MovingAI map. */
  map?: string;
  /** What stands for a blank. */
  blank?: string | number;
  /** With `multi`, one move slides any run of tokens in line with a blank. */
  metric?: "single" | "multi";
  /** What moving each token costs: `"heavy"` for its number, or by label, with 1 for any other. */
  weights?: string | Readonly<Record<string, number>>;
}

export interface PuzzleSettings {
  /** The start. */
  start?: Position;
  /** The text of a MovingAI scenario for the `map`, in place of a start and a goal. */
  scenario?: string;
  /** How many of its rows to take. */
  agents?: number;
  /** Moves to make first. With a `size` and no start they are made from the goal. */
  after?: Moves;
}

export interface SolveSettings {
  /** Whether to count every shortest solution. */
  count?: boolean;
}

export interface CheckSettings {
  /** The moves to check or to review. */
  moves?: Moves;
}

export interface ScrambleSettings {
  /** How many positions to make. The default is 1. */
  count?: number;
  /** The same seed gives the same positions, here and in the command. Above 2 ** 53 it must be a bigint. */
  seed?: number | bigint;
  /** The length of each one's shortest solution, or a range with both its ends: `20`, `"5..10"` or `[5, 10]`. */
  distance?: number | string | readonly [least: number, greatest: number];
  /** Whether to give no position twice. */
  unique?: boolean;
}

/**
 * Only `optimal` is proven shortest. `bounded` means that a limit or an interruption stopped the work first.
 */
export type Status = "optimal" | "bounded" | "unsolvable";

/**
 * What is known about a puzzle.
 */
export type Result = { status: Status,
/**
 * The number of `moves`.
 */
length: number | null,
/**
 * With a metric or weights: what the moves cost. The bounds are then costs too.
 */
cost?: number | null,
/**
 * No solution is shorter than this.
 */
lower_bound: number | null,
/**
 * The best solution found, as single steps.
 */
moves: Move[] | null,
/**
 * The positions that the searches generated.
 */
nodes: number,
/**
 * With a textbook method: the positions expanded.
 */
expanded?: number,
/**
 * With a textbook method: the most positions held at once.
 */
stored?: number, seconds: number,
/**
 * Why there is no solution, or what stopped the work.
 */
reason?: string,
/**
 * The kind of `reason`, as a stable word such as `parity` or `time-limit`.
 */
code?: string,
/**
 * An estimate of how much longer a proof would take.
 */
proof_seconds?: number,
/**
 * With `count`: the number of shortest solutions, in decimal.
 */
solutions?: string | null,
/**
 * In a hint: every legal move, best first.
 */
next?: Array<NextMove>,
/**
 * What was left out or taken for something else in reading the puzzle.
 */
notes?: Array<string>, };

/**
 * A legal move, and what is known of the distance after it.
 */
export type NextMove = {
/**
 * With the metric `multi`, this goes from the token to tap to the blank.
 */
move: Move,
/**
 * With that metric: its single steps.
 */
moves?: Move[],
/**
 * Whether a shortest solution begins with it, or null if that is not proven either way.
 */
best: boolean | null,
/**
 * The length of the best solution found after it.
 */
length: number | null,
/**
 * With a metric or weights: the cost of that solution.
 */
cost?: number | null, lower_bound: number, };

/**
 * What `check` or `review` says of a puzzle or of some moves. `unknown` means that a limit came first.
 */
export type CheckStatus = "solvable" | "unsolvable" | "unknown" | "reached" | "not-reached" | "illegal";

/**
 * Whether a puzzle is solvable, or whether some moves solve it.
 */
export type Check = { status: CheckStatus, reason: string,
/**
 * The kind of `reason`, as a stable word.
 */
code: string,
/**
 * With `moves`: how many were legal.
 */
length?: number,
/**
 * With a metric or weights: what they cost.
 */
cost?: number,
/**
 * Where they end.
 */
position?: string, notes?: Array<string>, };

/**
 * Where some moves were wasted.
 */
export type Review = { status: Exclude<CheckStatus, "solvable" | "unsolvable">, reason: string,
/**
 * The kind of `reason`, as a stable word.
 */
code: string,
/**
 * How many of the moves were legal.
 */
length: number,
/**
 * With a metric or weights: what they cost.
 */
cost?: number,
/**
 * Where they end. It is empty if the status is `unknown`.
 */
position: string,
/**
 * The distance of the start and of the position after each move, or null where that is not proven.
 */
distances: Array<number | null>,
/**
 * The numbers, from 1, of the moves that are proven to bring the goal no nearer.
 */
wasted: Array<number>,
/**
 * The distance of the start, if it is proven.
 */
shortest: number | null, lower_bound: number | null,
/**
 * The shortest solution found from the start.
 */
moves: Move[] | null, notes?: Array<string>, };

/**
 * A random position.
 */
export type Scramble = { position: string,
/**
 * The length of its shortest solution, if a `distance` was given.
 */
distance: number | null,
/**
 * The seed that gives this set again.
 */
seed: number | bigint, notes?: Array<string>, };

/**
 * How BFS solves a puzzle, and every textbook method side by side.
 */
export type Explanation = { status: Status, length: number | null, lower_bound: number | null, reason?: string, code?: string,
/**
 * The positions at each depth from the start.
 */
layers: Array<number>,
/**
 * Whether those go as far as the goal's.
 */
complete: boolean, estimates: Partial<Record<NonNullable<Trial["heuristic"]>, number>>, methods: Array<Trial>, notes?: Array<string>, };

/**
 * One textbook method's run, within its share of the time.
 */
export type Trial = { method: NonNullable<RunSettings["method"]>, heuristic: NonNullable<RunSettings["heuristic"]> | null, status: Status, length: number | null, lower_bound: number | null, nodes: number, expanded: number | null, stored: number | null, seconds: number, reason?: string, code?: string, };

/**
 * `building` is of tables, and `solving` of the many positions of a hint, a review or a set.
 */
export type Stage = "searching" | "building" | "solving";

/**
 * How far a long call has got.
 */
export type Progress = {
/**
 * What is being done.
 */
stage: Stage,
/**
 * No solution is shorter than this.
 */
lower_bound: number | null,
/**
 * The length, or the cost, of the best solution so far.
 */
upper_bound: number | null,
/**
 * The positions generated so far.
 */
nodes: number,
/**
 * The share of the building or the solving that is done, from 0 to 1.
 */
done: number | null,
/**
 * An estimate of how much longer a proof would take.
 */
proof_seconds: number | null, };
