/** The faults of a puzzle in words, with the changes that mend them. */

import type { VNode } from "preact";

import { cellName } from "#page/board.js";

import { contentName, type Mark } from "../../parts/cells.js";
import { Notice } from "../../parts/notice.js";
import { BLANK, type Cell, type Order, type Puzzle } from "../../puzzle.js";
import type { Drawing } from "../../solver.js";
import type { Words } from "../../words/english.js";
import { useWords } from "../../words/language.js";
import { withCell, withSwap } from "./changes.js";
import type { Fault } from "./faults.js";

/** No more than this many faults, missing tokens or buttons of one fault are listed. All cells are marked. */
const MAX_LISTED = 4;

/** The marks on each cell of the start that has a fault. */
export function faultMarks(faults: readonly Fault[], { faults: words }: Words): Map<number, Mark> {
  const marked = (fault: Fault): [cells: readonly number[], note: string] => {
    switch (fault.kind) {
      case "surplus":
        return [
          fault.cells,
          fault.wanted === 0
            ? words.strangerMark
            : fault.wanted === 1 && fault.content !== BLANK
              ? words.duplicateMark
              : words.surplusMark,
        ];
      case "missing":
        return [[], ""];
      case "wall":
        return [fault.cells, words.wallMark];
      case "unsolvable":
        return fault.swap ? [fault.swap, words.swapMark] : [fault.cells, words.stuckMark];
    }
  };
  return new Map(
    faults.map(marked).flatMap(([cells, note]) => cells.map((cell) => [cell, { kind: "fault", note }] as const)),
  );
}

interface Props {
  drawing: Drawing;
  faults: readonly Fault[];
  onMend: (puzzle: Puzzle) => void;
  onOrder: (order: Order) => void;
}

export function FaultList({ drawing: { puzzle, scene, other_orders }, faults, onMend, onOrder }: Props): VNode {
  const all = useWords();
  const words = all.faults;
  const name = (content: Cell | undefined): string => contentName(content ?? BLANK, all);
  const place = (cell: number): string => cellName(scene.places, cell, all.player);
  const missing = faults.find((fault) => fault.kind === "missing")?.contents ?? [];
  const lacking = words.list(missing.slice(0, MAX_LISTED).map(name), missing.length - MAX_LISTED);

  function explained(fault: Fault): VNode | null {
    switch (fault.kind) {
      case "surplus": {
        const [{ content, cells, wanted }, [replacement]] = [fault, missing];
        const text =
          content === BLANK ? words.blanks(cells.length, wanted) : words.surplus(content, cells.length, wanted);
        return (
          <Notice text={`${text} ${words.missing(lacking)}`}>
            {replacement !== undefined &&
              cells.slice(0, MAX_LISTED).map((cell) => (
                <button key={cell} onClick={() => onMend(withCell(puzzle, "start", cell, replacement))}>
                  {words.replace(place(cell), name(replacement))}
                </button>
              ))}
          </Notice>
        );
      }
      case "missing":
        // Cells that are still to be entered are no mistake, and a surplus has said what is missing.
        return fault.cells.length > 0 || faults.length > 1 ? null : <Notice text={words.missing(lacking)} />;
      case "wall":
        return <Notice text={words.wall(place(fault.cells[0] ?? 0))} />;
      case "unsolvable": {
        const { swap, rule, reason } = fault;
        const [a, b] = (swap ?? []).map((cell) => name(puzzle.start[cell]));
        return (
          <Notice text={`${words.rules[rule]} ${swap ? words.swapMends(a ?? "", b ?? "") : words.noSwap}`}>
            {swap && (
              <button class="primary" onClick={() => onMend(withSwap(puzzle, swap))}>
                {words.swap(a ?? "", b ?? "")}
              </button>
            )}
            {other_orders.length > 0 && <p>{words.otherGoals}</p>}
            {other_orders.map((order) => (
              <button key={order} onClick={() => onOrder(order)}>
                {all.edit.orders[order]}
              </button>
            ))}
            <details>
              <summary>{words.why}</summary>
              <p class="detail">{reason}</p>
            </details>
          </Notice>
        );
      }
    }
  }

  return <>{faults.slice(0, MAX_LISTED).map(explained)}</>;
}
