import type { VNode } from "preact";

import { BLANK, type Cell, count, labelsOf, numbers, WILDCARD, type Puzzle, WALL } from "../../puzzle.js";
import { useWords } from "../../words/language.js";
import type { Side } from "./changes.js";
import { missingFrom } from "./faults.js";

interface Props {
  puzzle: Puzzle;
  side: Side;
  onKey: (content: Cell) => void;
  onErase: () => void;
  onClear: () => void;
}

/** A key for each token. Those that have all been placed are faint. */
export function Keypad({ puzzle: { board, start, goal }, side, onKey, onErase, onClear }: Props): VNode {
  const words = useWords().edit;
  const usual = start.includes(WILDCARD)
    ? numbers(start.length - count(start, WALL) - Math.max(1, count(goal, BLANK)))
    : [];
  const [own, other] = side === "start" ? [start, goal] : [goal, start];
  const labels = labelsOf(side === "start" && !goal.includes(WILDCARD) ? goal : [...usual, ...start, ...goal]);
  const [placed, missing] = [new Set(own), new Set(missingFrom({ board, start: own, goal: other }))];
  return (
    <div role="group" aria-label={words.keypad}>
      <div class="keys">
        {labels.map((label) => (
          <button
            key={label}
            class={placed.has(label) && !missing.has(label) ? "placed" : ""}
            onClick={() => onKey(label)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="row">
        <button onClick={() => onKey(BLANK)}>{words.blank}</button>
        <button onClick={() => onKey(WALL)}>{words.wall}</button>
        {side === "goal" && <button onClick={() => onKey(WILDCARD)}>{words.any}</button>}
        <button onClick={onErase}>{words.erase}</button>
        <button onClick={onClear}>{words.clear}</button>
      </div>
    </div>
  );
}
