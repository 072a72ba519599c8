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
  // On a small screen the heading scrolls away, so that the controls do not cover the board.
  svg.current.closest(".stage")?.scrollIntoView({ block: "nearest" });
  return new BoardView(svg.current, scene.places, words);
}
