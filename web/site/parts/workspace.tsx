/** The board with its goal, laid out as on the exported page. */

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { describe } from "#page/board.js";

import { sidesOf } from "../puzzle.js";
import type { Drawing, Scene } from "../solver.js";
import { useWords } from "../words/language.js";
import { useKeptFocus } from "./focus.js";
import { setPicture } from "./view.js";

interface PictureProps {
  scene: Scene;
  side: "start" | "goal";
  title: string;
  id?: string;
  svg?: RefObject<SVGSVGElement | null>;
}

/** The markup comes from the module, which has escaped the users' text in it. */
function Picture({ scene, side, title, id, svg }: PictureProps): VNode {
  const [own, { player }] = [useRef<SVGSVGElement>(null), useWords()];
  const element = svg ?? own;
  useLayoutEffect(() => {
    if (!element.current) return;
    setPicture(element.current, scene[side]);
    describe(element.current, title, scene.places, player);
  }, [element, scene, side, title, player]);
  return <svg id={id} ref={element} viewBox={scene.view} role="img" />;
}

interface Props {
  drawing: Drawing;
  heading: string;
  tone?: "proven" | "unproven";
  /** What stands below the heading. */
  summary?: ComponentChildren;
  /** The position that is large. The other is the small picture. */
  side?: "start" | "goal";
  /** It gets the large picture, for a board view to move the tokens in. */
  svg?: RefObject<SVGSVGElement | null>;
  /** What lies on the large picture. */
  overlay?: ComponentChildren;
  /** What stands below the controls, and unlike them need not stay in sight. */
  extras?: ComponentChildren;
  /** The controls. */
  children?: ComponentChildren;
}

export function Workspace({
  drawing,
  heading,
  tone,
  summary,
  side = "start",
  svg,
  overlay,
  extras,
  children,
}: Props): VNode {
  const [words, { scene, puzzle }] = [useWords(), drawing];
  const [other, board] = [side === "start" ? "goal" : "start", puzzle.board] as const;
  const workspace = useKeptFocus();
  const titles = { start: words.start, goal: words.player.goal };
  return (
    <div class={`workspace ${scene.shape}`} style={scene.sizes} ref={workspace}>
      <div class="summary">
        <h1 class={tone} aria-live="polite">
          {heading}
        </h1>
        <p>
          {"graph" in board
            ? words.graph(puzzle.start.length)
            : words.board[board.board](...sidesOf(board), board.reach ?? 1)}
        </p>
        {summary}
      </div>
      <figure id="goal">
        <figcaption>{titles[other]}</figcaption>
        <div class="thumbnail">
          <Picture scene={scene} side={other} title={titles[other]} />
        </div>
      </figure>
      <div class="stage">
        <div class="frame">
          <Picture scene={scene} side={side} title={titles[side]} id="board" svg={svg} />
          {overlay}
        </div>
      </div>
      <div class="controls">{children}</div>
      <div class="extras">{extras}</div>
    </div>
  );
}
