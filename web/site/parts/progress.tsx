import type { VNode } from "preact";

import { useWords } from "../words/language.js";
import type { Work } from "../work.js";
import { Notice } from "./notice.js";

/** How a call is going, with both bounds if it `hasBounds`, and Stop. Afterwards it shows any error. */
export function WorkStatus({ work, hasBounds = false }: { work: Work; hasBounds?: boolean }): VNode | null {
  const [words, { progress, error }] = [useWords(), work];
  if (!progress) return error ? <Notice text={words.refused} detail={error.message} /> : null;
  const { stage = "searching", lower_bound, upper_bound, done, proof_seconds } = progress;
  return (
    <div class="work">
      {hasBounds && (
        <dl class="bounds">
          <div>
            <dt>{words.atLeast}</dt>
            <dd id="lower">{lower_bound ?? "–"}</dd>
          </div>
          <div>
            <dt>{words.bestSoFar}</dt>
            <dd id="upper">{upper_bound ?? "–"}</dd>
          </div>
        </dl>
      )}
      <p class="faint">
        {stage === "searching" && proof_seconds ? words.proofTime(proof_seconds) : words.stages[stage]}
        {typeof done === "number" && ` ${Math.floor(100 * done)}%`}
      </p>
      <button onClick={work.stop}>{words.stop}</button>
    </div>
  );
}
