/** Edit: the user enters a puzzle by keypad, by typing on the board or as text, and is shown what is wrong with it. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Screen } from "../../address.js";
import type { Navigation } from "../../navigation.js";
import { Cells, type Mark } from "../../parts/cells.js";
import { Choice } from "../../parts/choice.js";
import { Notice } from "../../parts/notice.js";
import { Workspace } from "../../parts/workspace.js";
import { BLANK, type Cell, count, kindOf, WILDCARD, type Order, type Puzzle, WALL } from "../../puzzle.js";
import { draw, type Drawing } from "../../solver.js";
import { useWords } from "../../words/language.js";
import { type Pasted, type Settled, type Side, withBoard, withCell, withOrder, withText } from "./changes.js";
import { useCursor } from "./cursor.js";
import { FaultList, faultMarks } from "./fault-list.js";
import { faultsOf } from "./faults.js";
import { Keypad } from "./keypad.js";
import { type Problem, Refusal } from "./refusal.js";
import { BoardFields, OrderField, TextField } from "./settings.js";

interface Props {
  drawing: Drawing;
  navigation: Navigation;
}

export function Edit({ drawing, navigation: { place, go, amend } }: Props): VNode {
  const [words, { puzzle }, { order, scene }] = [useWords(), place, drawing];
  const [side, setSide] = useState<Side>("start");
  const [problem, setProblem] = useState<Problem>();
  const [pasted, setPasted] = useState<Pasted>();
  const [position, faults] = [puzzle[side], faultsOf(drawing)];
  const { selected, select, advance, enter, erase, onKey } = useCursor(puzzle, side, put);
  const latest = useRef(puzzle);
  latest.current = puzzle;

  /** Goes on with the `next` puzzle. Back undoes that if the change `isLarge`. */
  function change(next: Puzzle, isLarge = false, screen: Screen = "edit"): void {
    const metric = kindOf(next.board) === "grid" ? place.metric : "single";
    (isLarge ? go : amend)({
      screen,
      puzzle: next,
      metric,
      moves: undefined,
      move: 0,
      isToBeSolved: screen === "solve",
    });
    setProblem(undefined);
    setPasted(undefined);
  }

  /** Only the module knows whether a board or a label can be used, and how it spells the label. */
  function attempt(next: Promise<Puzzle>, isLarge = true, onDone?: () => void, retry?: Problem["retry"]): void {
    next.then(draw).then(
      (drawn) => (change(drawn.puzzle, isLarge), onDone?.()),
      (error: Error) => setProblem({ error, retry }),
    );
  }

  function put(content: Cell, cell: number): void {
    const next = withCell(puzzle, side, cell, content);
    change(next);
    // A goal that has a name is arranged afresh around the walls.
    const haveWallsChanged = (content === WALL) !== (position[cell] === WALL);
    if (!haveWallsChanged || order === null) return;
    withOrder(next, order, count(puzzle.goal, BLANK)).then(
      // More cells may have been typed by then.
      ({ goal }) => goal.length === latest.current.goal.length && change({ ...latest.current, goal }),
      (error: Error) => setProblem({ error }),
    );
  }

  function readText(text: string, settled: Settled = {}): void {
    const reading = withText(puzzle, side, text, order, settled);
    attempt(
      reading.then((read) => read.puzzle),
      true,
      () => {
        void reading.then(setPasted);
        document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
      },
      (more) => readText(text, { ...settled, ...more }),
    );
  }

  function readGraph(graph: string, { graphFormat, unweighted }: Settled = {}): void {
    const next = withBoard(puzzle, { graph, graphFormat, unweighted: unweighted || undefined }, order);
    attempt(next, true, undefined, (more) => readGraph(graph, { graphFormat, unweighted, ...more }));
  }

  const reorder = (name: Order): void => attempt(withOrder(puzzle, name, count(puzzle.start, BLANK)));
  const marked = side === "start" ? faultMarks(faults, words) : new Map<number, Mark>();
  const marks = (cell: number): Mark[] =>
    [marked.get(cell) ?? [], cell === selected ? { kind: "selected" as const } : []].flat();
  const left = count(drawing.puzzle.start, WILDCARD);
  const verdict = drawing.unsolvable
    ? words.edit.unsolvable
    : left > 0
      ? words.edit.cellsLeft(left)
      : words.edit.mismatch;
  const board = puzzle.board;
  return (
    <div class="editor">
      <div class="settings">
        <BoardFields puzzle={puzzle} order={order} attempt={attempt} />
        {"graph" in board && (
          <TextField
            isLong
            key={board.graph}
            label={words.edit.edges}
            button={words.edit.useEdges}
            initial={board.graph}
            onSubmit={readGraph}
          />
        )}
      </div>
      <Workspace
        drawing={drawing}
        side={side}
        heading={faults.length === 0 ? words.ready : verdict}
        tone={faults.length === 0 ? "proven" : left > 0 ? undefined : "unproven"}
        summary={
          <Choice
            label={words.edit.side}
            names={{ start: words.start, goal: words.player.goal }}
            value={side}
            onChange={setSide}
          />
        }
        overlay={
          <Cells
            scene={scene}
            position={position}
            marks={marks}
            isStop={(cell) => cell === selected}
            onTap={select}
            onArrow={select}
            onKey={onKey}
          />
        }
      >
        {problem && <Refusal {...problem} />}
        {pasted?.ownGoal && (
          <Notice text={words.edit.ownGoal[pasted.ownGoal]}>
            {pasted.ownGoal === "kept" && <button onClick={() => reorder("blank-last")}>{words.edit.usualGoal}</button>}
          </Notice>
        )}
        {/* Where the tokens do not match, the faults say it better than the reader's notes. */}
        {pasted && pasted.notes.length > 0 && drawing.mismatch === null && (
          <Notice text={words.edit.noted} detail={pasted.notes.join("\n")} />
        )}
        <FaultList
          drawing={drawing}
          faults={faults}
          onMend={(next) => change(next, true, place.screen)}
          onOrder={reorder}
        />
        {faults.length === 0 && (
          <div class="row">
            <button class="primary wide" onClick={() => change(puzzle, true, "solve")}>
              {words.edit.solveIt}
            </button>
            <button onClick={() => change(puzzle, true, "play")}>{words.edit.playIt}</button>
          </div>
        )}
        {left > 0 && <p class="faint">{words.edit.inOrder}</p>}
        <Keypad
          puzzle={puzzle}
          side={side}
          onKey={enter}
          onErase={erase}
          onClear={() => change({ ...puzzle, [side]: position.map((cell) => (cell === WALL ? WALL : WILDCARD)) }, true)}
        />
        <TextField
          isLong
          label={words.edit.text[side]}
          button={words.edit.read}
          placeholder="1 2 3/4 5 6/7 8 0"
          onSubmit={readText}
        />
        <TextField
          label={words.edit.label}
          button={words.edit.put}
          onSubmit={(label) => attempt(Promise.resolve(withCell(puzzle, side, selected, label.trim())), false, advance)}
        />
        <OrderField puzzle={puzzle} order={order} attempt={attempt} />
      </Workspace>
    </div>
  );
}
