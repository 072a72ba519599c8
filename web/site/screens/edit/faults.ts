/** What keeps a start and a goal from being a solvable puzzle, cell by cell. */

import { BLANK, type Cell, count, labelsOf, WILDCARD, type Puzzle, WALL } from "../../puzzle.js";
import type { Diagnosis, Drawing } from "../../solver.js";

export type Fault =
  /** The start has more of this token, or more blanks, than the goal. Each of its `cells` may be the wrong one. */
  | { kind: "surplus"; content: Cell; cells: number[]; wanted: number }
  /** The start lacks these, and has these `cells` still to be entered. */
  | { kind: "missing"; contents: Cell[]; cells: number[] }
  | { kind: "wall"; cells: number[] }
  | ({ kind: "unsolvable" } & Diagnosis);

function cellsWith(position: readonly Cell[], content: Cell): number[] {
  return position.flatMap((own, cell) => (own === content ? [cell] : []));
}

/** How many more of each token, and how many more blanks, the start has than the goal. */
function excesses({ start, goal }: Puzzle): Map<Cell, number> {
  const excess = new Map([...labelsOf([...goal, ...start]), BLANK].map((content) => [content, 0]));
  for (const [position, sign] of [
    [start, 1],
    [goal, -1],
  ] as const) {
    for (const content of position) if (excess.has(content)) excess.set(content, (excess.get(content) ?? 0) + sign);
  }
  return excess;
}

/** What the goal has and the start lacks, as often as it is lacking. */
export function missingFrom(puzzle: Puzzle): Cell[] {
  return [...excesses(puzzle)].flatMap(([content, excess]) => Array<Cell>(Math.max(0, -excess)).fill(content));
}

export function faultsOf({ puzzle, mismatch, unsolvable }: Drawing): Fault[] {
  if (mismatch === null) return unsolvable ? [{ kind: "unsolvable", ...unsolvable }] : [];
  const { start, goal } = puzzle;
  const walls = start.flatMap((content, cell) =>
    (content === WALL) !== (goal[cell] === WALL) && !(content === WALL && goal[cell] === WILDCARD) ? [cell] : [],
  );
  if (walls.length > 0) return [{ kind: "wall", cells: walls }];
  // The wildcards of a goal take any tokens that it does not name.
  const surpluses = goal.includes(WILDCARD) ? [] : [...excesses(puzzle)].filter(([, excess]) => excess > 0);
  return [
    ...surpluses.map(([content]): Fault => ({
      kind: "surplus",
      content,
      cells: cellsWith(start, content),
      wanted: count(goal, content),
    })),
    { kind: "missing", contents: missingFrom(puzzle), cells: cellsWith(start, WILDCARD) },
  ];
}
