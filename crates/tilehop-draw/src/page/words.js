/** The words of the board view and the player. The site has them in Chinese too. */

/** @typedef {typeof ENGLISH} PlayerWords */

export const ENGLISH = {
  playback: "Playback",
  slider: "Moves made",
  first: "To the start",
  back: "Step back",
  play: "Play",
  pause: "Pause",
  playOrPause: "Play or pause",
  space: "Space",
  forward: "Step forward",
  last: "To the end",
  waste: "Next wasted",
  speed: "Speed",
  board: "The board",
  goal: "Goal",
  goalReached: "Goal reached",
  notTheGoal: "Not the goal",
  blank: "blank",
  wall: "wall",
  directions: { U: "up", D: "down", L: "left", R: "right" },
  /** @type {(row: number, column: number) => string} */
  square: (row, column) => `row ${row} column ${column}`,
  /** @type {(name: string) => string} */
  cell: (name) => `cell ${name}`,
  /**
   * A move has a `direction` only on a board with directions, and a `from` only if several tokens have its label.
   * @type {(move: {label: string, from?: string, direction?: string, to: string, tokens: number}) => string}
   */
  move: ({ label, from, direction, to, tokens }) => {
    const start = from === undefined ? "" : direction ? ` at ${from},` : ` from ${from}`;
    return `${label}${start} ${direction ?? `to ${to}`}${tokens > 1 ? `, ${tokens} tokens` : ""}`;
  },
  /** @type {(move: string) => string} */
  next: (move) => `Next: ${move}`,
  /** @type {(move: string) => string} */
  wasted: (move) => `Wasted: ${move}`,
  /** @type {(made: number, moves: number, distance: number | null) => string} */
  count: (made, moves, distance) => `${made} of ${moves}${distance === null ? "" : `, distance ${distance}`}`,
};
