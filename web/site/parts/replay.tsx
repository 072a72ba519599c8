import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Player, type Replay } from "#page/player.js";

import type { Navigation } from "../navigation.js";
import type { Scene } from "../solver.js";
import { useWords } from "../words/language.js";
import { freshView, scrollToBoard, setPicture } from "./view.js";

interface Props {
  svg: RefObject<SVGSVGElement | null>;
  scene: Scene;
  replay: Replay;
  navigation: Navigation;
}

/** The exported page's player, whose place is the address's move. */
export function ReplayControls({ svg, scene, replay, navigation: { place, amend } }: Props): VNode {
  const [root, player] = [useRef<HTMLDivElement>(null), useRef<Player | undefined>(undefined)];
  const words = useWords().player;
  useLayoutEffect(() => {
    const [picture, view] = [svg.current, freshView(svg, scene, words)];
    if (!view || !root.current) return undefined;
    const own = (player.current = new Player(view, root.current, replay, words, (move) => amend({ move })));
    scrollToBoard(svg);
    return () => {
      own.close();
      if (picture) setPicture(picture, scene.start);
    };
  }, [svg, scene, replay, words, amend, root, player]);
  useLayoutEffect(() => player.current?.seek(place.move ?? 0), [place.move, scene, replay, words, player]);
  return <div ref={root} />;
}
