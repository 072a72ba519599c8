/** Review: the user's own moves, with the distance after each and the wasted ones marked. */

import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Review as Found } from "#package/browser.js";

import { after, movesOf, slidesOf, spelled, stepsOf } from "../moves.js";
import { WorkStatus } from "../parts/progress.js";
import { ReplayControls } from "../parts/replay.js";
import { Workspace } from "../parts/workspace.js";
import { isGoal } from "../puzzle.js";
import { question, review } from "../solver.js";
import { useWords } from "../words/language.js";
import { useWork } from "../work.js";
import type { ScreenProps } from "./props.js";

const NO_STEPS = [] as const;
/** This proves every distance of a long game on 4x4. */
const REVIEW_SECONDS = 10;

export function Review({ drawing, navigation, steps = NO_STEPS }: ScreenProps): VNode {
  const [words, work, svg] = [useWords(), useWork(), useRef<SVGSVGElement>(null)];
  const [{ puzzle, scene }, { place, go }] = [drawing, navigation];
  const [{ metric }, { start }] = [place, work];
  const [found, setFound] = useState<Found>();
  useEffect(() => {
    const options = { ...question(puzzle, metric), moves: movesOf(steps), timeLimit: REVIEW_SECONDS };
    start((listeners) => review({ ...options, ...listeners }), setFound);
  }, [puzzle, metric, steps, start]);
  const replay = useMemo(
    () => ({
      slides: slidesOf(steps, metric),
      reachesGoal: isGoal(after(puzzle.start, steps), puzzle.goal),
      distances: found?.distances ?? [],
      wasted: found?.wasted ?? [],
    }),
    [puzzle, metric, steps, found],
  );

  const extent = words.extent(metric, replay.slides.length, steps.length);
  const isProven = replay.reachesGoal && found?.shortest === replay.slides.length;
  const reviewed = found && words.reviewed(extent, found.wasted.length, !found.distances.includes(null));
  const best = found?.moves && spelled(drawing, stepsOf(drawing, found.moves));
  return (
    <Workspace
      drawing={drawing}
      svg={svg}
      heading={isProven ? words.proven(extent) : (reviewed ?? extent)}
      tone={found && (isProven ? "proven" : "unproven")}
      summary={
        found &&
        !isProven && (
          <p>{found.shortest === null ? words.lowerBound(found.lower_bound ?? 0) : words.shortest(found.shortest)}</p>
        )
      }
      extras={
        <>
          <WorkStatus work={work} />
          <div class="row">
            <button
              onClick={() =>
                go({ ...place, screen: "play", moves: replay.reachesGoal ? undefined : place.moves, move: 0 })
              }
            >
              {replay.reachesGoal ? words.playAgain : words.playOn}
            </button>
            {best && !isProven && (
              <button onClick={() => go({ ...place, screen: "solve", moves: best, move: 0 })}>{words.showBest}</button>
            )}
          </div>
        </>
      }
    >
      <ReplayControls svg={svg} scene={scene} replay={replay} navigation={navigation} />
    </Workspace>
  );
}
