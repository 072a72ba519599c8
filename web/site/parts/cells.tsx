/** A button on each cell of the large picture. */

import type { VNode } from "preact";

import { cellName, type Point } from "#page/board.js";

import { BLANK, type Cell, WILDCARD, WALL } from "../puzzle.js";
import type { Scene } from "../solver.js";
import type { Words } from "../words/english.js";
import { useWords } from "../words/language.js";

/** `CELL` in the crate tilehop-draw: the distance from one cell of a grid to the next. */
const CELL_WIDTH = 60;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** In finding the next cell in a direction, a distance to the side counts this many times as much as one ahead. */
const SIDEWAYS_WEIGHT = 2;

export interface Mark {
  kind: "selected" | "target" | "fault";
  /** A word or two that is written on the cell. */
  note?: string;
}

interface Props {
  scene: Scene;
  position: readonly Cell[];
  marks: (cell: number) => Mark[];
  /** Whether Tab stops at the cell. */
  isStop: (cell: number) => boolean;
  onTap: (cell: number) => void;
  /** If it is given, the arrow keys move the focus, and it is told where to. */
  onArrow?: (cell: number) => void;
  onKey?: (event: KeyboardEvent) => void;
}

export function contentName(content: Cell, words: Words): string {
  const names = { [BLANK]: words.player.blank, [WALL]: words.player.wall, [WILDCARD]: words.wildcard };
  return content === BLANK || content === WALL || content === WILDCARD ? names[content] : content;
}

function nextCell(centres: readonly Point[], from: number, [right, down]: Point): number | undefined {
  const [fromX, fromY] = centres[from] ?? [0, 0];
  const costs = centres.map(([x, y]) => {
    const [ahead, aside] = [(x - fromX) * right + (y - fromY) * down, (x - fromX) * down + (y - fromY) * right];
    return ahead > 1 ? ahead + SIDEWAYS_WEIGHT * Math.abs(aside) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : undefined;
}

export function focusCell(cell: number): void {
  document.querySelector<HTMLElement>(`.cells [data-cell="${cell}"]`)?.focus();
}

export function Cells({ scene: { view, places }, position, marks, isStop, onTap, onArrow, onKey }: Props): VNode {
  const words = useWords();
  const [left = 0, top = 0, width = 1, height = 1] = view.split(" ").map(Number);

  function onKeyDown(event: KeyboardEvent, cell: number): void {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!arrow || !onArrow) return onKey?.(event);
    event.preventDefault();
    const next = nextCell(places.centres, cell, arrow) ?? cell;
    focusCell(next);
    onArrow(next);
  }

  return (
    <div
      class="cells"
      role="group"
      aria-label={words.cells}
      style={{ "--cell-width": `${(100 * CELL_WIDTH) / width}%` }}
    >
      {places.centres.map(([x, y], cell) => {
        const own = marks(cell);
        const notes = own.flatMap(({ note }) => note ?? []);
        const name = `${contentName(position[cell] ?? WILDCARD, words)}, ${cellName(places, cell, words.player)}`;
        return (
          <button
            key={cell}
            data-cell={cell}
            class={own.map(({ kind }) => kind).join(" ")}
            style={{ left: `${(100 * (x - left)) / width}%`, top: `${(100 * (y - top)) / height}%` }}
            tabIndex={isStop(cell) ? 0 : -1}
            aria-label={[name, ...notes].join(", ")}
            aria-current={own.some(({ kind }) => kind === "selected") || undefined}
            onClick={() => onTap(cell)}
            onKeyDown={(event) => onKeyDown(event, cell)}
          >
            {notes.length > 0 && <span>{notes[0]}</span>}
          </button>
        );
      })}
    </div>
  );
}
