/** Solve: both bounds while the solver works, and then the replay. */

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Step } from "#page/board.js";

import { keyOf } from "../address.js";
import { costOf, slidesOf, spelled, stepsOf } from "../moves.js";
import { Choice } from "../parts/choice.js";
import { WorkStatus } from "../parts/progress.js";
import { ReplayControls } from "../parts/replay.js";
import { Workspace } from "../parts/workspace.js";
import { kindOf, type Metric } from "../puzzle.js";
import { question, solve } from "../solver.js";
import { resumed } from "../visited.js";
import { useWords } from "../words/language.js";
import { useWork } from "../work.js";
import type { ScreenProps } from "./props.js";

/** A first solution is on the page within three seconds. That proves a usual 4x4, and leaves a 5x5 close. */
const FIRST_SECONDS = 2.9;

/** What the searches of one puzzle have found. Only this, and never an address, can show that moves are shortest. */
interface Known {
  lowerBound: number;
  best?: readonly Step[];
  isOutOfMemory: boolean;
}

/** It is kept for as long as the page, so that Back needs no new search. */
const knownByPuzzle = new Map<string, Known>();

export function Solve({ drawing, navigation, steps }: ScreenProps): VNode {
  const [words, work, svg] = [useWords(), useWork(), useRef<SVGSVGElement>(null)];
  const [{ puzzle, scene }, { metric }] = [drawing, navigation.place];
  const [, setSearches] = useState(0);
  // A user who has begun to follow a solution is not taken off it when a search ends.
  const latestMove = useRef(0);
  latestMove.current = navigation.place.move ?? 0;
  const known = knownByPuzzle.get(keyOf(puzzle, metric));
  const replay = useMemo(
    () => steps && { slides: slidesOf(steps, metric), reachesGoal: true, distances: [], wasted: [] },
    [steps, metric],
  );

  function show(solution: readonly Step[] | undefined): void {
    if (solution) navigation.amend({ moves: spelled(drawing, solution), move: 0 });
  }

  /** If it then `isShown`, the best solution takes the place of any that is being replayed. */
  function search(timeLimit: number, isShown: () => boolean): void {
    work.start(
      (listeners) => solve({ ...question(puzzle, metric), timeLimit, ...listeners }),
      ({ lower_bound, moves, code }) => {
        const before = knownByPuzzle.get(keyOf(puzzle, metric));
        const [best] = [before?.best, steps, moves && stepsOf(drawing, moves)]
          .filter((solution) => solution != null)
          .sort((a, b) => costOf(a, metric) - costOf(b, metric));
        const lowerBound = Math.max(lower_bound ?? 0, before?.lowerBound ?? 0);
        knownByPuzzle.set(keyOf(puzzle, metric), { lowerBound, best, isOutOfMemory: code === "memory-limit" });
        setSearches((searches) => searches + 1);
        if (isShown()) show(best);
      },
    );
  }

  function changeMetric(next: Metric): void {
    const isToBeSolved = steps !== undefined || work.progress !== undefined;
    navigation.go({ ...resumed({ ...navigation.place, metric: next }), isToBeSolved });
  }

  // A search that found nothing in its time is followed by one with no limit.
  const begin = (): void => (known?.best ? show(known.best) : search(known ? Infinity : FIRST_SECONDS, () => true));

  // Moves that came in the address are replayed at once, while a search finds out how good they are.
  const [isUnchecked, { isToBeSolved }] = [steps !== undefined && !known, navigation.place];
  useLayoutEffect(() => {
    if (isUnchecked) search(FIRST_SECONDS, () => false);
    else if (isToBeSolved && !steps) begin();
    // A search that is under way is for the metric that it began with.
    return work.drop;
    // eslint-disable-next-line react-hooks/exhaustive-deps -- Nothing else starts a search unasked.
  }, [isUnchecked, isToBeSolved, metric]);

  const cost = replay?.slides.length;
  const isProven = cost !== undefined && cost === known?.lowerBound;
  const bestCost = known?.best && costOf(known.best, metric);
  const extent = steps && words.extent(metric, cost ?? 0, steps.length);
  const waiting = work.progress ? words.solving : known && !known.best ? words.notSolved : words.ready;
  const status = <WorkStatus work={work} hasBounds />;
  const metrics = kindOf(puzzle.board) === "grid" && (
    <Choice label={words.metric} names={words.metrics} value={metric} onChange={changeMetric} />
  );
  const improving =
    bestCost !== undefined && bestCost < (cost ?? 0) ? (
      <button onClick={() => show(known?.best)}>{words.showShorter(bestCost)}</button>
    ) : (
      <button onClick={() => search(Infinity, () => latestMove.current === 0)}>{words.searchOn}</button>
    );
  return (
    <Workspace
      drawing={drawing}
      svg={svg}
      heading={extent ? (isProven ? words.proven : words.notProven)(extent) : waiting}
      tone={steps && (isProven ? "proven" : "unproven")}
      summary={
        known &&
        !isProven &&
        (steps ?? !known.best) && (
          <p>
            {words.lowerBound(known.lowerBound)} {known.isOutOfMemory && words.outOfMemory}
          </p>
        )
      }
      extras={
        replay && (
          <>
            {status}
            <div class="row">
              {!work.progress && !isProven && improving}
              {metrics}
            </div>
          </>
        )
      }
    >
      {replay ? <ReplayControls svg={svg} scene={scene} replay={replay} navigation={navigation} /> : status}
      {!replay && !work.progress && (
        <div class="row">
          <button class="primary wide" onClick={begin}>
            {words.solve}
          </button>
          {metrics}
        </div>
      )}
    </Workspace>
  );
}
