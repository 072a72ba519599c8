/** A user's moves on a drawn board: which a tap makes, where they lead, and how the address spells them. */

import type { Move } from "#package/browser.js";
import type { Slide, Step } from "#page/board.js";

import { BLANK, type Cell, count, isToken, type Metric } from "./puzzle.js";
import type { Drawing } from "./solver.js";

/** The steps that leave each cell. */
type Exits = readonly (readonly Step[])[];

const knownExits = new WeakMap<Drawing, Exits>();

function exitsOf(drawing: Drawing): Exits {
  const known = knownExits.get(drawing);
  if (known) return known;
  const exits = drawing.puzzle.start.map((): Step[] => []);
  for (const step of drawing.scene.steps) exits[step.from]?.push(step);
  knownExits.set(drawing, exits);
  return exits;
}

/** The steps of moves that the solver gave. */
export function stepsOf(drawing: Drawing, moves: readonly Move[]): Step[] {
  const exits = exitsOf(drawing);
  return moves.flatMap(([from, to]) => exits[from]?.find((step) => step.to === to) ?? []);
}

export function movesOf(steps: readonly Step[]): Move[] {
  return steps.map(({ from, to }) => [from, to]);
}

/** Whether a step is part of the same move as the one before it. */
function goesOn(steps: readonly Step[], at: number, metric: Metric): boolean {
  const [last, step] = [steps[at - 1], steps[at]];
  return metric === "multi" && last?.from === step?.to && last?.letter === step?.letter;
}

/** How many moves `steps` count as. */
export function costOf(steps: readonly Step[], metric: Metric): number {
  return metric === "single"
    ? steps.length
    : steps.reduce((cost, _, at) => cost + Number(!goesOn(steps, at, metric)), 0);
}

/** The slide of each single step. A long solution shares these, which saves it a list for each move. */
const singleSlides = new WeakMap<Step, Slide>();

/** `steps` in the runs that each count as one move. */
export function slidesOf(steps: readonly Step[], metric: Metric): Slide[] {
  const slides: Slide[] = [];
  steps.forEach((step, at) => {
    const begun = goesOn(steps, at, metric) ? slides.pop() : undefined;
    if (!singleSlides.has(step)) singleSlides.set(step, [step]);
    slides.push(begun ? [...begun, step] : (singleSlides.get(step) ?? [step]));
  });
  return slides;
}

function make(position: Cell[], { from, to }: Step): void {
  [position[to], position[from]] = [position[from] ?? BLANK, BLANK];
}

export function after(start: readonly Cell[], steps: readonly Step[]): Cell[] {
  const position = [...start];
  for (const step of steps) make(position, step);
  return position;
}

/** The single steps that can be made. */
export function legalSteps(drawing: Drawing, position: readonly Cell[]): Step[] {
  return drawing.scene.steps.filter(({ from, to }) => isToken(position[from]) && position[to] === BLANK);
}

/**
 * What a tap on `cell` may mean: a step into any blank beside it, or if there is none, on a grid, pushing the tokens
 * between it and a blank in line with it.
 */
export function tapped(drawing: Drawing, position: readonly Cell[], cell: number): Slide[] {
  const [exits, { board }] = [exitsOf(drawing), drawing.puzzle];
  const first = isToken(position[cell]) ? (exits[cell] ?? []) : [];
  const steps = first.filter(({ to }) => position[to] === BLANK);
  if (steps.length > 0 || "graph" in board || board.board !== "grid") return steps.map((step) => [step]);
  return first.flatMap((step) => {
    const slide: Slide = [step];
    while (isToken(position[slide[0].to])) {
      const next = exits[slide[0].to]?.find(({ letter }) => letter === step.letter);
      if (!next) return [];
      slide.unshift(next);
    }
    return position[slide[0].to] === BLANK ? [slide] : [];
  });
}

/** Letters say which token moves only if there is one blank. */
function hasLetters({ puzzle, scene }: Drawing): boolean {
  return count(puzzle.start, BLANK) === 1 && scene.steps.every(({ letter }) => letter !== null);
}

/** `RDL`, or pairs of cells, `7-8,4-7`. */
export function spelled(drawing: Drawing, steps: readonly Step[]): string {
  if (hasLetters(drawing)) return steps.map(({ letter }) => letter).join("");
  return steps.map(({ from, to }) => `${from}-${to}`).join(",");
}

/** The steps that `text` spells, unless any of them is no legal step. */
export function unspelled(drawing: Drawing, text: string): Step[] | undefined {
  const [exits, position, isLetters] = [exitsOf(drawing), [...drawing.puzzle.start], hasLetters(drawing)];
  const entries = new Map(drawing.scene.steps.map((step) => [`${step.to}${step.letter}`, step]));
  const steps: Step[] = [];
  let blank = position.indexOf(BLANK);
  for (const word of text === "" ? [] : text.split(isLetters ? "" : ",")) {
    const step = isLetters
      ? entries.get(`${blank}${word}`)
      : exits[parseInt(word)]?.find(({ from, to }) => `${from}-${to}` === word);
    if (!step || !isToken(position[step.from]) || position[step.to] !== BLANK) return undefined;
    make(position, step);
    steps.push(step);
    blank = step.from;
  }
  return steps;
}
