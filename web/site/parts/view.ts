import type { RefObject } from "preact";

import { BoardView } from "#page/board.js";
import type { PlayerWords } from "#page/words.js";

import type { Scene } from "../solver.js";

/** A board view of the start of `scene`, in the large picture of a workspace. */
export function freshView(
  svg: RefObject<SVGSVGElement | null>,
  scene: Scene,
  words: PlayerWords,
): BoardView | undefined {
  if (!svg.current) return undefined;
  svg.current.innerHTML = scene.start;
  return new BoardView(svg.current, scene.places, words);
}

/** On a small screen the heading scrolls away, so that the controls do not cover the board. */
export function scrollToBoard(svg: RefObject<SVGSVGElement | null>): void {
  const [stage, controls] = [".stage", ".controls"].map((part) =>
    svg.current?.closest(".workspace")?.querySelector(part),
  );
  if (!stage || !controls) return;
  const [board, buttons] = [stage.getBoundingClientRect(), controls.getBoundingClientRect()];
  const covered = board.bottom + (buttons.left < board.right ? buttons.height : 0) - innerHeight;
  scrollBy(0, Math.min(board.top, Math.max(0, covered)));
}
