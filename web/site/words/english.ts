/** The site's words in English. chinese.ts has the same keys. */

import { ENGLISH as PLAYER } from "#page/words.js";

import type { Metric } from "../puzzle.js";

export type Words = typeof ENGLISH;

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const YEAR = 365.25 * DAY;

/** A time in the largest unit of which there are two, and to two digits, which is all that an estimate can tell. */
export function roughly(seconds: number, tag: string): string {
  const units = Object.entries({ year: YEAR, day: DAY, hour: HOUR, minute: MINUTE });
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  return Math.round(seconds / size).toLocaleString(tag, {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumSignificantDigits: 2,
  });
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

type BoardName = (rows: number, columns: number, reach: number) => string;

export const ENGLISH = {
  tag: "en",
  other: { tag: "zh-CN", name: "中文" },
  player: PLAYER,
  number: (count: number): string => count.toLocaleString("en"),

  tabs: "What to do",
  screens: { solve: "Solve", play: "Play", review: "Review", learn: "Learn", edit: "Edit" },
  puzzles: "Puzzles",
  presets: {
    jiugong: "九宫重排",
    grasshoppers: "跳蚱蜢",
    fifteen: "15-puzzle",
    twentyFour: "5x5",
    frogs: "Frogs",
    knights: "Knights",
  },
  yourOwn: "Enter your own",
  loading: "Loading the solver…",
  cannotStart: "The solver could not start. Reload the page; if that fails, this browser may be too old for it.",
  damagedField: (field: string): string =>
    `This address is damaged: its part “${field}” is missing or wrong. The link may have been cut short.`,
  damagedPuzzle: "This address is damaged: it does not hold a puzzle. The link may have been cut short.",
  startOver: "Go to the first puzzle",
  withoutMoves: "Open the puzzle without the moves",

  start: "Start",
  cells: "Cells",
  wildcard: "anything",
  board: {
    grid: (rows, columns) => `${rows}x${columns} grid`,
    torus: (rows, columns) => `${rows}x${columns} torus`,
    knight: (rows, columns) => `${rows}x${columns} board of knight's moves`,
    ring: (_, cells, reach) => `ring of ${cells} cells, reach ${reach}`,
    line: (_, cells, reach) => `line of ${cells} cells, reach ${reach}`,
  } as Record<"grid" | "torus" | "knight" | "ring" | "line", BoardName>,
  graph: (cells: number): string => `graph of ${counted(cells, "cell")}`,

  ready: "Ready to solve",
  solve: "Solve",
  solving: "Solving…",
  stop: "Stop",
  atLeast: "At least",
  bestSoFar: "Best so far",
  stages: { searching: "Searching", building: "Building tables", solving: "Solving positions" },
  proofTime: (seconds: number): string => `A proof would take about ${roughly(seconds, "en")}`,
  refused: "That could not be done.",
  extent: (metric: Metric, cost: number, steps: number): string =>
    metric === "multi" && steps > 0
      ? `${counted(cost, "slide")} (${counted(steps, "single move")})`
      : counted(steps, "move"),
  proven: (extent: string): string => `${extent}, proven shortest`,
  notProven: (extent: string): string => `${extent}, not proven shortest`,
  notSolved: "No solution found yet",
  lowerBound: (bound: number): string => `The shortest has at least ${bound}.`,
  shortest: (cost: number): string => `The shortest has ${cost}.`,
  outOfMemory: "The proof needs more memory than there is.",
  searchOn: "Search on",
  showShorter: (cost: number): string => `Show a shorter one (${cost})`,
  metric: "What counts as one move",
  metrics: { single: "Single", multi: "Multi-tile" },

  yourMove: "Your move",
  atGoal: "This is the goal",
  solvedIn: (extent: string): string => `Solved in ${extent}`,
  tapOrArrows: "Tap a token, or use the arrow keys.",
  tapToken: "Tap a token to move it.",
  chooseBlank: "Now tap the blank that it goes to.",
  undo: "Undo",
  hint: "Hint",
  restart: "Restart",
  hinted: (move: string, left: number, isProven: boolean): string =>
    `Hint: ${move}. ${left} to go, ${isProven ? "proven" : "not proven"} shortest.`,
  noHint: "No solution was found in time.",
  distance: "Distance",
  anyDistance: "any",
  scramble: "Scramble",
  reviewed: (extent: string, wasted: number, isExact: boolean): string =>
    `${extent}, ${isExact ? "" : "at least "}${wasted} wasted`,
  solveFromHere: "Solve from here",
  playAgain: "Play again",
  playOn: "Play on",
  showBest: "Show the best found",

  learn: {
    heading: "How search solves it",
    layers: "The layers of BFS",
    aboutLayers:
      "Breadth-first search lists every position that is one move from the start, then two, and so on. " +
      "The first layer that holds the goal gives the fewest moves.",
    allLayers: (depth: number, total: string): string =>
      `Here that is layer ${depth}, with ${total} positions up to it.`,
    someLayers: (depth: number, total: string): string =>
      `Here it was stopped after layer ${depth} and ${total} positions, short of the goal.`,
    moreLayers: (count: number): string => `And ${counted(count, "more layer")}.`,
    depth: "Moves",
    positions: "Positions",
    methods: "Methods side by side",
    aboutMethods:
      "Each method that finishes proves the same length. They differ in the positions that they generate (nodes), " +
      "expand, and store at once.",
    columns: ["Method", "Moves", "Nodes", "Expanded", "Stored", "ms"],
    methodNames: { bfs: "BFS", bidirectional: "Bidirectional BFS", astar: "A*", idastar: "IDA*", auto: "tilehop" },
    heuristics: {
      misplaced: "Misplaced tokens",
      manhattan: "Manhattan distance",
      "linear-conflict": "Linear conflict",
    },
    stopped: "≥ marks a method that was stopped, or ran out of time or memory. It has proven only that bound.",
    estimates: "Estimates at the start",
    aboutEstimates: "A* and IDA* skip positions by an estimate that is never too high. A higher one skips more.",
  },

  edit: {
    board: "Board",
    kinds: { grid: "Grid", torus: "Torus", knight: "Knight", ring: "Ring", line: "Line", graph: "Graph" },
    rows: "Rows",
    columns: "Columns",
    cells: "Cells",
    reach: "Reach",
    blanks: "Blanks",
    order: "Goal order",
    orders: { "blank-last": "Blank last", "blank-first": "Blank first", spiral: "Spiral" },
    ownOrder: "Your own",
    edges: "Edges, one on each line",
    useEdges: "Use",
    text: { start: "Type or paste the start, in any notation", goal: "Type or paste the goal, in any notation" },
    read: "Read",
    unreadable: "That cannot be used.",
    offer: (setting: string, purpose: string): string => `Use ${setting} ${purpose}`.trim(),
    noted: "Check that this was read as you meant it.",
    ownGoal: {
      kept: "The text has no goal, so the goal is still that of the puzzle before.",
      replaced:
        "The text has no goal, and the one before does not fit this board. The goal is now the tokens in order.",
    },
    usualGoal: "Use the tokens in order",
    side: "What to edit",
    keypad: "Keypad",
    blank: "Blank",
    wall: "Wall",
    any: "Any",
    erase: "Erase",
    clear: "Clear",
    label: "Another label for this cell",
    put: "Put",
    cellsLeft: (count: number): string => `${count} to go`,
    inOrder: "Tap the tokens in the order of the cells.",
    mismatch: "The tokens do not match",
    unsolvable: "Unsolvable",
    solveIt: "Solve it",
    playIt: "Play it",
  },

  faults: {
    duplicateMark: "duplicate",
    strangerMark: "not in goal",
    surplusMark: "too many",
    wallMark: "wall",
    swapMark: "swap",
    stuckMark: "stuck",
    list: (items: string[], more: number): string => items.join(", ") + (more > 0 ? ` and ${more} more` : ""),
    surplus: (label: string, has: number, wanted: number): string =>
      wanted === 0
        ? `The goal has no ${label}.`
        : `The start has ${has} of the token ${label}, and the goal has ${wanted}.`,
    blanks: (has: number, wanted: number): string =>
      `The start has ${counted(has, "blank")}, and the goal has ${wanted}.`,
    missing: (list: string): string => `The start lacks: ${list}.`,
    replace: (place: string, label: string): string => `Put ${label} at ${place}`,
    wall: (place: string): string => `Only the start or only the goal has a wall at ${place}. Walls do not move.`,
    rules: {
      parity:
        "The parity is wrong: with the blank on its goal cell, the tokens are always an odd number of swaps from the goal.",
      "cut-off": "A part of the board is cut off from the rest, and does not hold what the goal wants there.",
      confined: "Some tokens have no room to pass each other.",
      "no-blank": "No blank can get to a token that has to move.",
      "cyclic-order": "Tokens on a cycle cannot pass each other, and the goal has them in another order.",
      hexagon: "On this hexagon only 120 of the 720 orders can be reached, and the goal's is not among them.",
    },
    swapMends: (a: string, b: string): string => `Swapping ${a} and ${b} mends it.`,
    noSwap: "No single swap was found that mends it.",
    swap: (a: string, b: string): string => `Swap ${a} and ${b}`,
    otherGoals: "Or did you mean another goal? As it is, the start can reach:",
    why: "The proof",
  },
};
