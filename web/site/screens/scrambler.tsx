import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Navigation } from "../navigation.js";
import { BLANK, written } from "../puzzle.js";
import { cellsOfPosition, scramble } from "../solver.js";
import { useWords } from "../words/language.js";
import type { Work } from "../work.js";

/** The distance that is offered first. It is a short game, and every preset has positions that far from its goal. */
const FIRST_DISTANCE = "10";

/** Begins a game from a new start, at a chosen distance or at any. */
export function Scrambler({ navigation: { place, go }, work }: { navigation: Navigation; work: Work }): VNode {
  const [words, { puzzle, metric }] = [useWords(), place];
  const [distance, setDistance] = useState(FIRST_DISTANCE);

  function submit(event: Event): void {
    event.preventDefault();
    const options = { ...puzzle.board, blank: BLANK, metric, distance: distance === "" ? undefined : Number(distance) };
    work.start(
      async (listeners) => {
        const [first] = await scramble(written(puzzle.board, puzzle.goal), { ...options, ...listeners });
        return cellsOfPosition(puzzle.board, first?.position ?? "");
      },
      (start) => go({ screen: "play", puzzle: { ...puzzle, start }, metric }),
    );
    // The keys are now for the board.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  }

  return (
    <form class="row" onSubmit={submit}>
      <label>
        {words.distance}{" "}
        <input
          type="number"
          min={1}
          placeholder={words.anyDistance}
          value={distance}
          onInput={(event) => setDistance(event.currentTarget.value)}
        />
      </label>
      <button>{words.scramble}</button>
    </form>
  );
}
