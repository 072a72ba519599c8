/** Learn: the layers of breadth-first search, and the textbook methods side by side. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { WorkStatus } from "../parts/progress.js";
import { Workspace } from "../parts/workspace.js";
import { type Drawing, explain, type Explanation, question, type Trial } from "../solver.js";
import { useWords } from "../words/language.js";
import { useWork } from "../work.js";

/** The methods share this time. They need a fraction of it on 3x3, and far more than any wait on 4x4. */
const EXPLAIN_SECONDS = 10;
/** A long corridor has thousands of layers of one position. Only this many get a row. */
const MAX_LAYER_ROWS = 200;

function Layers({ layers, complete }: Explanation): VNode {
  const { learn, number } = useWords();
  const largest = layers.reduce((a, b) => Math.max(a, b), 1);
  const total = layers.reduce((a, b) => a + b, 0);
  return (
    <section id="layers">
      <h2>{learn.layers}</h2>
      <p>
        {learn.aboutLayers} {(complete ? learn.allLayers : learn.someLayers)(layers.length - 1, number(total))}
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">{learn.depth}</th>
            <th scope="col">{learn.positions}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {layers.slice(0, MAX_LAYER_ROWS).map((size, depth) => (
            <tr key={depth}>
              <th scope="row">{depth}</th>
              <td>{number(size)}</td>
              <td class="bar">
                <div style={{ width: `${(100 * size) / largest}%` }} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {layers.length > MAX_LAYER_ROWS && <p>{learn.moreLayers(layers.length - MAX_LAYER_ROWS)}</p>}
    </section>
  );
}

function Methods({ methods, estimates }: Explanation): VNode {
  const { learn, number } = useWords();
  const counted = (count: number | null): string => (count === null ? "–" : number(count));
  const length = (trial: Trial): string =>
    trial.status === "optimal" ? counted(trial.length) : `≥ ${counted(trial.lower_bound)}`;
  return (
    <section id="methods">
      <h2>{learn.methods}</h2>
      <p>{learn.aboutMethods}</p>
      <div class="scrolling" role="region" aria-label={learn.methods} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {learn.columns.map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {methods.map((trial) => (
              <tr key={`${trial.method} ${trial.heuristic}`}>
                <th scope="row">
                  {learn.methodNames[trial.method]}
                  {trial.heuristic && <small>{learn.heuristics[trial.heuristic]}</small>}
                </th>
                <td>{length(trial)}</td>
                <td>{counted(trial.nodes)}</td>
                <td>{counted(trial.expanded)}</td>
                <td>{counted(trial.stored)}</td>
                <td>{number(Math.round(1000 * trial.seconds))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {methods.some(({ status }) => status === "bounded") && <p>{learn.stopped}</p>}
      <h2>{learn.estimates}</h2>
      <p>{learn.aboutEstimates}</p>
      <table id="estimates">
        <tbody>
          {Object.entries(estimates).map(([heuristic, value]) => (
            <tr key={heuristic}>
              <th scope="row">{learn.heuristics[heuristic as keyof typeof estimates]}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Learn({ drawing }: { drawing: Drawing }): VNode {
  const [words, work, { puzzle }] = [useWords(), useWork(), drawing];
  const [found, setFound] = useState<Explanation>();
  const { start } = work;
  useEffect(() => {
    start(
      (listeners) => explain({ ...question(puzzle, "single"), timeLimit: EXPLAIN_SECONDS, ...listeners }),
      setFound,
    );
  }, [puzzle, start]);
  const length = found?.status === "optimal" ? found.length : null;
  return (
    <div class="learn">
      <Workspace
        drawing={drawing}
        heading={words.learn.heading}
        summary={length !== null && <p>{words.shortest(length)}</p>}
      >
        <WorkStatus work={work} />
      </Workspace>
      {found && (
        <div class="lessons">
          <Layers {...found} />
          <Methods {...found} />
        </div>
      )}
    </div>
  );
}
