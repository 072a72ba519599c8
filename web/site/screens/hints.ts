/** The hints of one game. */

import { useState } from "preact/hooks";

import type { Slide } from "#page/board.js";

import { keyOf } from "../address.js";
import { after, slidesOf, stepsOf } from "../moves.js";
import type { Cell, Metric } from "../puzzle.js";
import { type Drawing, question, hint } from "../solver.js";
import type { Work } from "../work.js";

/** A player waits for a hint, so it gets less time than a solution. */
const HINT_SECONDS = 3;

export interface Advice {
  /** The key of the position that it is for. */
  key: string;
  /** A solution from there, which begins with the move to make. It is empty if none was found in time. */
  plan: readonly Slide[];
  isProven: boolean;
  /** The key of the position after that move. */
  nextKey: string;
}

/**
 * The advice for `position`, once it has been asked for. A player who follows one hint gets the rest of the same
 * solution, since new searches that are not proven could lead round in circles.
 */
export function useHints(
  drawing: Drawing,
  position: readonly Cell[],
  metric: Metric,
  work: Work,
): { advice?: Advice; ask: () => void } {
  const [last, setLast] = useState<Advice>();
  const keyAt = (start: readonly Cell[]): string => keyOf({ ...drawing.puzzle, start }, metric);
  const key = keyAt(position);
  const advise = (plan: readonly Slide[], isProven: boolean): void =>
    setLast({ key, plan, isProven, nextKey: keyAt(after(position, plan[0] ?? [])) });

  function ask(): void {
    if (last && last.plan.length > 0 && last.key === key) return;
    if (last && last.plan.length > 1 && last.nextKey === key) return advise(last.plan.slice(1), last.isProven);
    const options = { ...question({ ...drawing.puzzle, start: position }, metric), timeLimit: HINT_SECONDS };
    work.start(
      (listeners) => hint({ ...options, ...listeners }),
      ({ moves, status }) => advise(slidesOf(stepsOf(drawing, moves ?? []), metric), status === "optimal"),
    );
  }

  return { advice: last?.key === key ? last : undefined, ask };
}
