import type { VNode } from "preact";

import { addressOf, keyOf, type Place } from "../address.js";
import type { Navigation } from "../navigation.js";
import { PRESETS } from "../presets.js";
import { WILDCARD } from "../puzzle.js";
import { resumed } from "../visited.js";
import { useWords } from "../words/language.js";

const TABS = ["solve", "play", "learn", "edit"] as const;
/** A puzzle of one's own begins as an empty 4x4, which is the one that most people have. */
const EMPTY = { ...PRESETS.fifteen, start: PRESETS.fifteen.start.map(() => WILDCARD) };

interface Props {
  navigation: Navigation;
  hasPuzzle: boolean;
  switchLanguage: () => void;
}

/** The tabs, the language and the presets. */
export function Header({ navigation: { place, go }, hasPuzzle, switchLanguage }: Props): VNode {
  const words = useWords();
  const tab = place.screen === "review" ? "play" : place.screen;

  function link(text: string, target: Place, current: "page" | "true" | undefined): VNode {
    function follow(event: MouseEvent): void {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (current !== "page") go(target);
    }
    return (
      <a href={addressOf(target)} aria-current={current} onClick={follow}>
        {text}
      </a>
    );
  }

  return (
    <header class="top">
      <p class="brand">tilehop</p>
      <nav class="tabs" aria-label={words.tabs}>
        {TABS.map((screen) =>
          link(words.screens[screen], resumed({ ...place, screen }), hasPuzzle && screen === tab ? "page" : undefined),
        )}
      </nav>
      <button class="language" lang={words.other.tag} onClick={switchLanguage}>
        {words.other.name}
      </button>
      <nav class="presets" aria-label={words.puzzles}>
        {Object.entries(PRESETS).map(([name, puzzle]) =>
          link(
            words.presets[name as keyof typeof PRESETS],
            { screen: tab, puzzle, metric: "single" },
            hasPuzzle && keyOf(puzzle) === keyOf(place.puzzle) ? "true" : undefined,
          ),
        )}
        {link(words.yourOwn, { screen: "edit", puzzle: EMPTY, metric: "single" }, undefined)}
      </nav>
    </header>
  );
}
