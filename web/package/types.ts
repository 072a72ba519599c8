/** The options and the results. The options are the command's flags, and the results have the keys of its JSON. */

/** What stands on a cell. `0`, `"."` and `null` are blanks, `"@"` is a wall, and in a goal `"?"` is an open cell. */
export type Cell = number | string | null;

/** Text in any notation, such as `"1 2 3/4 5 6/7 8 0"`, or a list of cells, or a list of rows. */
export type Position = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** A token's step from a cell into a blank. Cells are numbered from 0, row by row. */
export type Move = [from: number, to: number];

/** Letters (`"RDL"`), the tokens to push (`[8, 5, 4]`), or steps as results have them. */
export type Moves = string | readonly (number | string)[] | readonly Readonly<Move>[];

export interface BoardOptions {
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
  /** A position, or `blank-last` (the default), `blank-first`, `spiral` or `in-place`. */
  goal?: Position;
  /** What stands for a blank. */
  blank?: string | number;
  /** With `multi`, one move slides any run of tokens in line with a blank. */
  metric?: "single" | "multi";
  /** What moving each token costs: `"heavy"` for its number, or by label, with 1 for any other. */
  weights?: string | Readonly<Record<string, number>>;
}

export interface RunOptions {
  /** Seconds, or text such as `"500ms"`. The default is 30 seconds, and `Infinity` is no limit. */
  timeLimit?: number | string;
  /** For tables and searches: bytes, or text such as `"512M"`. The default is 160 MiB, and the most 2 GiB. */
  memory?: number | string;
  /** How to search. All but `auto` are as the textbooks have them. */
  method?: "auto" | "bfs" | "bidirectional" | "astar" | "idastar";
  /** The estimate that `astar` and `idastar` use. */
  heuristic?: "misplaced" | "manhattan" | "linear-conflict";
  /** Stops the work as Ctrl-C stops the command: the result has what is known by then. */
  signal?: AbortSignal;
  /** Is told how long work is going, when a bound changes and otherwise ten times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface PuzzleOptions extends BoardOptions, RunOptions {
  /** Moves to make first. With a `size` and no start they are made from the goal. */
  after?: Moves;
  /** Whose direction U, D, L and R name. The default is `tile`. */
  letters?: "tile" | "blank";
  /** The text of a MovingAI scenario for the `map`, in place of a start and a goal. */
  scenario?: string;
  /** How many of its rows to take. */
  agents?: number;
}

export interface SolveOptions extends PuzzleOptions {
  /** Whether to count every shortest solution. */
  count?: boolean;
}

export interface CheckOptions extends PuzzleOptions {
  /** The moves to check. Without them, `check` says whether the puzzle is solvable. */
  moves?: Moves;
}

export interface ReviewOptions extends PuzzleOptions {
  /** The moves to review. */
  moves: Moves;
}

export interface ScrambleOptions extends BoardOptions, RunOptions {
  /** How many positions to make. The default is 1. */
  count?: number;
  /** The same seed gives the same positions, here and in the command. Above 2 ** 53 it must be a bigint. */
  seed?: number | bigint;
  /** The length of each one's shortest solution, or a range with both its ends: `20`, `"5..10"` or `[5, 10]`. */
  distance?: number | string | readonly [least: number, greatest: number];
  /** Whether to give no position twice. */
  unique?: boolean;
}

export interface Progress {
  /** `building` is of tables, and `solving` of the many positions of a hint, a review or a set of scrambles. */
  stage: "searching" | "building" | "solving";
  /** No solution is shorter than this. */
  lower_bound: number | null;
  /** The length, or the cost, of the best solution so far. */
  upper_bound: number | null;
  /** The positions generated so far. */
  nodes: number;
  /** The share of the building or the solving that is done, from 0 to 1. */
  done: number | null;
  /** An estimate of how much longer a proof would take. */
  proof_seconds: number | null;
}

export interface Result {
  /** Only `optimal` is proven shortest. `bounded` means that a limit or the signal stopped the work first. */
  status: "optimal" | "bounded" | "unsolvable";
  /** The number of `moves`. */
  length: number | null;
  /** With a metric or weights: what the moves cost. The bounds are then costs too. */
  cost?: number | null;
  /** No solution is shorter than this. */
  lower_bound: number | null;
  /** The best solution found, as single steps. */
  moves: Move[] | null;
  nodes: number;
  /** With a textbook method: the positions expanded, and the most held at once. */
  expanded?: number;
  stored?: number;
  seconds: number;
  /** Why there is no solution, or what stopped the work. */
  reason?: string;
  /** An estimate of how much longer a proof would take. */
  proof_seconds?: number;
  /** With `count`: the number of shortest solutions, in decimal. */
  solutions?: string | null;
  /** What was guessed or left out in reading the puzzle. */
  notes?: string[];
}

export interface NextMove {
  /** With the metric `multi`, this goes from the token to tap to the blank, and `moves` has its steps. */
  move: Move;
  moves?: Move[];
  /** Whether a shortest solution begins with it, or null if that is not proven either way. */
  best: boolean | null;
  /** The length and the cost of the best solution found after it. */
  length: number | null;
  cost?: number | null;
  lower_bound: number;
}

export interface Hint extends Result {
  /** Every legal move, best first. */
  next: NextMove[];
}

export interface Check {
  status: "solvable" | "unsolvable" | "unknown" | "reached" | "not-reached" | "illegal";
  reason: string;
  /** With `moves`: how many were legal, what they cost, and where they end. */
  length?: number;
  cost?: number;
  position?: string;
  notes?: string[];
}

export interface Review {
  status: "reached" | "not-reached" | "illegal";
  reason: string;
  /** How many of the moves were legal, what they cost, and where they end. */
  length: number;
  cost?: number;
  position: string;
  /** The distance of the start and of the position after each move, or null where that is not proven. */
  distances: (number | null)[];
  /** The numbers, from 1, of the moves that are proven to bring the goal no nearer. */
  wasted: number[];
  /** The distance of the start, if it is proven. */
  shortest: number | null;
  lower_bound: number | null;
  /** The shortest solution found from the start. */
  moves: Move[] | null;
  notes?: string[];
}

export interface Scramble {
  position: string;
  /** The length of its shortest solution, if a `distance` was given. */
  distance: number | null;
  /** The seed that gives this set again. */
  seed: number | bigint;
  notes?: string[];
}

/** A command on a start and perhaps a goal. With `after` or `scenario`, the start may be left out too. */
export interface Command<Options, Answer> {
  (start: Position, goal?: Position | null, options?: Options): Promise<Answer>;
  (start: Position, options: Options): Promise<Answer>;
  (options: Options): Promise<Answer>;
}

export interface ScrambleCommand {
  (goal: Position, options?: ScrambleOptions): Promise<Scramble[]>;
  (options: ScrambleOptions): Promise<Scramble[]>;
}
