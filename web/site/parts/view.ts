import type { RefObject } from "preact";

import { BoardView } from "#page/board.js";
import type { PlayerWords } from "#page/words.js";

import type { Scene } from "../solver.js";

/** The markup of each picture in which no token can have moved since it was drawn. */
const unchanged = new WeakMap<SVGSVGElement, string>();

/** Has `picture` show `markup`. Drawing the largest board takes 35 MB, so it is not done twice. */
export function setPicture(picture: SVGSVGElement, markup: string): void {
  if (unchanged.get(picture) !== markup) picture.innerHTML = markup;
  unchanged.set(picture, markup);
}

/** A board view of the start of `scene`, in the large picture of a workspace. */
export function freshView(
  svg: RefObject<SVGSVGElement | null>,
  scene: Scene,
  words: PlayerWords,
): BoardView | undefined {
  if (!svg.current) return undefined;
  setPicture(svg.current, scene.start);
  unchanged.delete(svg.current);
  return new BoardView(svg.current, scene.places, words);
}

/** On a small screen the heading scrolls away, so that the controls cover neither the board nor the verdict. */
export function scrollToBoard(svg: RefObject<SVGSVGElement | null>): void {
  const [board, summary, controls] = [".stage", ".summary", ".controls"].map((part) =>
    svg.current?.closest(".workspace")?.querySelector(part)?.getBoundingClientRect(),
  );
  if (!board || !summary || !controls) return;
  const above = controls.left < board.right ? board : summary;
  const covered = Math.max(board.bottom, above.bottom + controls.height) - innerHeight;
  scrollBy(0, Math.min(board.top, Math.max(0, covered)));
}
