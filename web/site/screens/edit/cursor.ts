/** The selected cell, which moves on as the cells are entered by keypad or by keyboard. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { focusCell } from "../../parts/cells.js";
import { BLANK, type Cell, WILDCARD, type Puzzle, WALL } from "../../puzzle.js";
import type { Side } from "./changes.js";

/** What a key stands for when it is typed as a whole cell. Any other letter or digit is part of a label. */
const TYPED_CELLS: Readonly<Record<string, Cell>> = { "0": BLANK, ".": BLANK, _: BLANK, "@": WALL, "?": WILDCARD };

export interface Cursor {
  selected: number;
  select: (cell: number) => void;
  advance: () => void;
  /** Puts `content` on the selected cell, and advances. */
  enter: (content: Cell) => void;
  /** Empties the selected cell, or if that is empty, the one before. */
  erase: () => void;
  onKey: (event: KeyboardEvent) => void;
}

export function useCursor(puzzle: Puzzle, side: Side, put: (content: Cell, cell: number) => void): Cursor {
  const position = puzzle[side];
  const [cursor, setCursor] = useState(0);
  /** The label that is being typed on the selected cell. */
  const typed = useRef("");
  const selected = cursor < position.length ? cursor : 0;
  // An empty position is entered from its first cell.
  const first = position.every((cell) => cell === WILDCARD || cell === WALL) ? position.indexOf(WILDCARD) : -1;
  useLayoutEffect(() => {
    if (first >= 0) setCursor(first);
  }, [first, side, position.length]);

  function select(cell: number): void {
    typed.current = "";
    setCursor(cell);
    if (document.activeElement?.closest(".cells")) focusCell(cell);
  }

  /** The next cell in this `direction` that is no wall, or the selected one if there is none. */
  function neighbour(direction: 1 | -1): number {
    let cell = selected + direction;
    while (position[cell] === WALL) cell += direction;
    return position[cell] === undefined ? selected : cell;
  }

  function enter(content: Cell): void {
    put(content, selected);
    select(neighbour(1));
  }

  function erase(): void {
    const cell = position[selected] === WILDCARD ? neighbour(-1) : selected;
    put(WILDCARD, cell);
    select(cell);
  }

  function onKey(event: KeyboardEvent): void {
    const [{ key }, isBegun] = [event, typed.current !== ""];
    const whole = isBegun && key === "0" ? undefined : TYPED_CELLS[key];
    if (key === "Backspace" || key === "Delete") erase();
    // A label that was whole has moved the selection on by itself.
    else if ([" ", "Enter", ",", "/"].includes(key)) select(isBegun ? neighbour(1) : selected);
    else if (whole !== undefined) enter(whole);
    else if (/^[\p{L}\d]$/u.test(key)) {
      const label = typed.current + key;
      // A label is whole once it is one of the other side's, and begins no other of them.
      const fitting = new Set(puzzle[side === "start" ? "goal" : "start"].filter((own) => own.startsWith(label)));
      if (fitting.size === 1 && fitting.has(label)) enter(label);
      else put((typed.current = label), selected);
    } else return;
    event.preventDefault();
  }

  return { selected, select, advance: () => select(neighbour(1)), enter, erase, onKey };
}
