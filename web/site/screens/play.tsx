/** Play: the user moves the tokens, by tap or by keys. */

import type { RefObject, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { BoardView, Slide, Step } from "#page/board.js";
import { onKeys } from "#page/keys.js";

import { after, legalSteps, slidesOf, spelled, tapped } from "../moves.js";
import { Cells, type Mark } from "../parts/cells.js";
import { WorkStatus } from "../parts/progress.js";
import { freshView, scrollToBoard } from "../parts/view.js";
import { Workspace } from "../parts/workspace.js";
import { BLANK, count, isGoal } from "../puzzle.js";
import type { Scene } from "../solver.js";
import { useWords } from "../words/language.js";
import { useWork } from "../work.js";
import { useHints } from "./hints.js";
import type { ScreenProps } from "./props.js";
import { Scrambler } from "./scrambler.js";

const NO_STEPS = [] as const;
/** A player's own move is quicker than a replayed one, so that it keeps up with fast taps. */
const MOVE_MILLISECONDS = 140;
/** The solved board stays in sight for this long before the review. */
const REVIEW_DELAY_MILLISECONDS = 700;

/** A board view that shows the position after `steps`. */
function useView(svg: RefObject<SVGSVGElement | null>, scene: Scene, steps: readonly Step[]): BoardView | undefined {
  const words = useWords().player;
  const [view, setView] = useState<BoardView>();
  const shown = useRef<{ view?: BoardView; steps: readonly Step[] }>({ steps: [] });
  useLayoutEffect(() => {
    shown.current = { view: freshView(svg, scene, words), steps: [] };
    setView(shown.current.view);
    scrollToBoard(svg);
  }, [svg, scene, words]);
  useLayoutEffect(() => {
    const { view, steps: before } = shown.current;
    const first = before.findIndex((step, at) => step !== steps[at]);
    const shared = first < 0 ? before.length : first;
    const [undone, made] = [slidesOf(before.slice(shared), "multi"), slidesOf(steps.slice(shared), "multi")];
    for (const slide of undone.reverse()) view?.move(slide, true);
    for (const slide of made) view?.move(slide, false);
    view?.draw(undone.length + made.length === 1 ? MOVE_MILLISECONDS : 0);
    shown.current.steps = steps;
  }, [scene, words, steps]);
  return view;
}

export function Play({ drawing, navigation, steps = NO_STEPS }: ScreenProps): VNode {
  const [words, work, svg] = [useWords(), useWork(), useRef<SVGSVGElement>(null)];
  const [{ puzzle, scene }, { place, go, amend }] = [drawing, navigation];
  const [position, slides] = [after(puzzle.start, steps), slidesOf(steps, place.metric)];
  const [view, isSolved] = [useView(svg, scene, steps), isGoal(position, puzzle.goal)];
  const { advice, ask } = useHints(drawing, position, place.metric, work);
  /** The token that was tapped, if it can go to several blanks. */
  const [chosen, setChosen] = useState<number>();
  /** Whether the last move, and not the address, brought the goal. */
  const [hasJustWon, setHasJustWon] = useState(false);
  const choices = chosen === undefined ? [] : tapped(drawing, position, chosen);
  const hasDirections = scene.steps.some(({ letter }) => letter !== null);
  const review = (): void => go({ ...place, screen: "review", move: 0 });

  function show(next: readonly Step[]): void {
    work.drop();
    setChosen(undefined);
    setHasJustWon(next.length > steps.length && isGoal(after(puzzle.start, next), puzzle.goal));
    amend({ moves: next.length > 0 ? spelled(drawing, next) : undefined });
  }

  function makeIfOnly(fitting: readonly Slide[]): boolean {
    if (fitting.length === 1) show([...steps, ...fitting.flat()]);
    return fitting.length === 1;
  }

  function tap(cell: number): void {
    const own = tapped(drawing, position, cell);
    if (makeIfOnly(choices.filter(([first]) => first.to === cell)) || makeIfOnly(own)) return;
    setChosen(own.length > 1 && cell !== chosen ? cell : undefined);
  }

  const undo = (): void => show(slides.slice(0, -1).flat());
  const hint = (): void => void (isSolved || ask());
  const push = (letter: Step["letter"]) => (): void => {
    const fitting = chosen === undefined ? legalSteps(drawing, position).map((step): Slide => [step]) : choices;
    makeIfOnly(fitting.filter(([first]) => first.letter === letter));
  };
  // With several blanks an arrow could mean several tokens, so until one is chosen the arrows move the focus.
  const doArrowsPush = hasDirections && (count(position, BLANK) === 1 || chosen !== undefined);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const arrows = { arrowup: push("U"), arrowdown: push("D"), arrowleft: push("L"), arrowright: push("R") };
    onKeys({ ...(doArrowsPush ? arrows : {}), z: undo, backspace: undo, h: hint }, listening.signal);
    return () => listening.abort();
  });
  useLayoutEffect(() => view?.mark(advice?.plan[0]), [view, advice]);
  useEffect(() => {
    const timer = hasJustWon && isSolved ? setTimeout(review, REVIEW_DELAY_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  });

  const marks = (cell: number): Mark[] =>
    cell === chosen ? [{ kind: "selected" }] : choices.some(([{ to }]) => to === cell) ? [{ kind: "target" }] : [];
  const movable = new Set(legalSteps(drawing, position).map(({ from }) => from));
  const extent = words.extent(place.metric, slides.length, steps.length);
  const [move] = advice?.plan ?? [];
  const hinted =
    advice && (move && view ? words.hinted(view.name(move), advice.plan.length, advice.isProven) : words.noHint);
  const help = choices.length > 0 ? words.chooseBlank : doArrowsPush ? words.tapOrArrows : words.tapToken;
  return (
    <Workspace
      drawing={drawing}
      svg={svg}
      heading={
        steps.length === 0 ? (isSolved ? words.atGoal : words.yourMove) : isSolved ? words.solvedIn(extent) : extent
      }
      tone={isSolved ? "proven" : undefined}
      extras={
        <>
          <WorkStatus work={work} />
          <Scrambler navigation={navigation} work={work} />
          {steps.length > 0 && !isSolved && (
            <div class="row">
              <button
                onClick={() =>
                  go({
                    screen: "solve",
                    puzzle: { ...puzzle, start: position },
                    metric: place.metric,
                    isToBeSolved: true,
                  })
                }
              >
                {words.solveFromHere}
              </button>
            </div>
          )}
        </>
      }
      overlay={
        <Cells
          scene={scene}
          position={position}
          marks={marks}
          isStop={(cell) => movable.has(cell) || marks(cell).length > 0}
          onTap={tap}
          onArrow={doArrowsPush ? undefined : () => undefined}
        />
      }
    >
      <p id="advice" class={hinted ? "" : "faint"} aria-live="polite">
        {choices.length > 0 ? help : work.progress ? words.solving : (hinted ?? help)}
      </p>
      <div class="row">
        <button title={`${words.undo} (Z)`} aria-disabled={steps.length === 0} onClick={undo}>
          {words.undo}
        </button>
        <button class="primary" title={`${words.hint} (H)`} aria-disabled={isSolved} onClick={hint}>
          {words.hint}
        </button>
        <button aria-disabled={steps.length === 0} onClick={() => show([])}>
          {words.restart}
        </button>
        <button aria-disabled={steps.length === 0} onClick={() => steps.length > 0 && review()}>
          {words.screens.review}
        </button>
      </div>
    </Workspace>
  );
}
