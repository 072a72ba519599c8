/** Which screen shows a place. */

import type { VNode } from "preact";
import { useCallback, useMemo } from "preact/hooks";

import { keyOf, type Place } from "../address.js";
import { after, costOf, unspelled } from "../moves.js";
import type { Navigation } from "../navigation.js";
import { Notice } from "../parts/notice.js";
import { isGoal } from "../puzzle.js";
import type { Drawing } from "../solver.js";
import { remember } from "../visited.js";
import { useWords } from "../words/language.js";
import { Edit } from "./edit/edit.js";
import { Learn } from "./learn.js";
import { Play } from "./play.js";
import { Review } from "./review.js";
import { Solve } from "./solve.js";

interface Props {
  drawing: Drawing;
  /** Its place is the one that is drawn. */
  navigation: Navigation;
  /** The place that the user has gone to, which may not be drawn yet. */
  latest: Place;
}

export function CurrentScreen({ drawing, navigation, latest }: Props): VNode {
  const [words, { screen, metric, moves, move = 0 }] = [useWords(), navigation.place];
  const { steps, areDamaged } = useMemo(() => {
    const steps = moves === undefined ? undefined : unspelled(drawing, moves);
    const isShort = steps && screen === "solve" && !isGoal(after(drawing.puzzle.start, steps), drawing.puzzle.goal);
    return { steps, areDamaged: moves !== undefined && (!steps || isShort) };
  }, [drawing, moves, screen]);

  const [{ amend }, { puzzle }] = [navigation, navigation.place];
  const amendDrawn = useCallback((change: Partial<Place>) => amend(change, puzzle), [amend, puzzle]);

  // A puzzle that has no solution opens in the editor, which says why.
  if (screen === "edit" || drawing.mismatch !== null || drawing.unsolvable) {
    return <Edit drawing={drawing} navigation={{ ...navigation, place: latest }} />;
  }
  if (areDamaged || move > costOf(steps ?? [], metric)) {
    return (
      <Notice text={words.damagedField(areDamaged ? "moves" : "move")}>
        <button class="primary" onClick={() => navigation.go({ ...navigation.place, moves: undefined, move: 0 })}>
          {words.withoutMoves}
        </button>
      </Notice>
    );
  }
  remember(navigation.place);
  const [key, props] = [keyOf(drawing.puzzle), { drawing, navigation: { ...navigation, amend: amendDrawn }, steps }];
  switch (screen) {
    case "solve":
      return <Solve key={key} {...props} />;
    case "play":
      return <Play {...props} />;
    case "review":
      return <Review key={`${key} ${metric} ${moves}`} {...props} />;
    case "learn":
      return <Learn key={key} drawing={drawing} />;
  }
}
