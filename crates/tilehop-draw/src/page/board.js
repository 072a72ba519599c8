/** The board view: it moves the tokens of a drawing that scene.rs made, and marks the next move. */

/** @import { PlayerWords } from "./words.js" */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{centres: Point[], columns: number | null, names: string[], walls: number[]}} Places */
/**
 * @typedef {object} Step One token's way to a neighbouring cell.
 * @property {number} from
 * @property {number} to
 * @property {"U" | "D" | "L" | "R" | null} letter
 * @property {[Point, Point, Point][]} legs Quadratic curves.
 * @property {string} arrow
 */
/** @typedef {[Step, ...Step[]]} Slide The steps of one move, from the token beside the blank to the one that is tapped. */

/** At slow speeds the pauses grow longer, and the moves do not. A move of less than the least would not be seen. */
const MAX_GLIDE_MILLISECONDS = 260;
const MIN_GLIDE_MILLISECONDS = 40;
/** A screen reader is told every cell of a board of up to this many. */
const MAX_SPOKEN_CELLS = 100;

/**
 * What a cell is called.
 * @param {Places} places
 * @param {number} cell
 * @param {PlayerWords} words
 */
export function cellName({ columns, names }, cell, words) {
  if (columns === null) return words.cell(names[cell] ?? "");
  return words.square(Math.floor(cell / columns) + 1, (cell % columns) + 1);
}

/**
 * The token on each cell of a drawing.
 * @param {SVGElement} svg
 * @param {Places} places
 */
function tokensOf(svg, places) {
  /** @type {(SVGElement | undefined)[]} */
  const tokens = places.centres.map(() => undefined);
  for (const token of /** @type {NodeListOf<SVGElement>} */ (svg.querySelectorAll(".token"))) {
    tokens[Number(token.dataset.cell)] = token;
  }
  return tokens;
}

/**
 * Gives a drawing its `title` and its position, row by row, for a screen reader.
 * @param {SVGElement} svg
 * @param {string} title
 * @param {Places} places
 * @param {PlayerWords} words
 */
export function describe(svg, title, places, words) {
  if (places.centres.length > MAX_SPOKEN_CELLS) return svg.setAttribute("aria-label", title);
  const cells = tokensOf(svg, places).map((token, cell) => {
    const before = cell === 0 ? "" : places.columns && cell % places.columns === 0 ? "; " : ", ";
    return before + (token?.textContent ?? (places.walls.includes(cell) ? words.wall : words.blank));
  });
  svg.setAttribute("aria-label", `${title}: ${cells.join("")}`);
}

/**
 * @param {Element | null | undefined} element
 * @param {Point | undefined} point
 */
function put(element, point) {
  if (point) element?.setAttribute("transform", `translate(${point.join(" ")})`);
}

/**
 * The point at this `share` of a step's way.
 * @param {Step} step
 * @param {number} share
 * @returns {Point | undefined}
 */
function pointOn({ legs }, share) {
  const number = Math.min(Math.floor(share * legs.length), legs.length - 1);
  const [leg, t] = [legs[number], share * legs.length - number];
  if (!leg) return undefined;
  const along = (/** @type {0 | 1} */ axis) =>
    (1 - t) ** 2 * leg[0][axis] + 2 * t * (1 - t) * leg[1][axis] + t ** 2 * leg[2][axis];
  return [along(0), along(1)];
}

export class BoardView {
  #svg;
  #places;
  #words;
  #tokens;
  /** The labels that several tokens have. */
  #repeated = new Set();
  /** The cells whose tokens are not drawn on them yet. */
  #changed = new Set();
  /** @type {{slide: Slide, isBackwards: boolean} | undefined} */
  #lastMove;
  /** @type {Slide | undefined} */
  #marked;
  /** The animation frame that is asked for, while tokens are on their way. */
  #frame = 0;

  /**
   * @param {SVGElement} svg It shows the start, and lies within a `.stage`.
   * @param {Places} places
   * @param {PlayerWords} words
   */
  constructor(svg, places, words) {
    this.#svg = svg;
    this.#places = places;
    this.#words = words;
    this.#tokens = tokensOf(svg, places);
    const seen = new Set();
    for (const token of this.#tokens) (seen.has(token?.textContent) ? this.#repeated : seen).add(token?.textContent);
    this.draw(0);
  }

  /**
   * Makes a move or takes it back. Nothing shows until `draw`, so a jump over many moves is quick.
   * @param {Slide} slide
   * @param {boolean} isBackwards
   */
  move(slide, isBackwards) {
    for (const step of isBackwards ? [...slide].reverse() : slide) {
      const [from, to] = isBackwards ? [step.to, step.from] : [step.from, step.to];
      [this.#tokens[to], this.#tokens[from]] = [this.#tokens[from], undefined];
      this.#changed.add(to);
    }
    this.#lastMove = { slide, isBackwards };
  }

  /**
   * Shows the position. The tokens of the last move take up to so many `milliseconds` to get there.
   * @param {number} milliseconds
   */
  draw(milliseconds) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    for (const cell of this.#changed) {
      this.#tokens[cell]?.setAttribute("data-cell", String(cell));
      put(this.#tokens[cell], this.#places.centres[cell]);
    }
    this.#changed.clear();
    describe(this.#svg, this.#words.board, this.#places, this.#words);
    const isStill = milliseconds < MIN_GLIDE_MILLISECONDS || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (this.#lastMove && !isStill) this.#glide(this.#lastMove, Math.min(milliseconds, MAX_GLIDE_MILLISECONDS));
    this.#lastMove = undefined;
    this.#showMark();
  }

  /**
   * Marks the token to tap and its arrow, or with no `slide`, nothing.
   * @param {Slide | undefined} slide
   */
  mark(slide) {
    this.#marked = slide;
    if (slide) {
      const halo = this.#svg.querySelector("#halo");
      put(halo, this.#places.centres[(slide.at(-1) ?? slide[0]).from]);
      this.#svg.querySelector("#arrow path")?.setAttribute("d", slide[0].arrow);
      if (halo) this.#reveal(halo);
    }
    this.#showMark();
  }

  /**
   * A move that is yet to be made, in words.
   * @param {Slide} slide
   */
  name(slide) {
    const [{ from }, { to, letter }] = [slide.at(-1) ?? slide[0], slide[0]];
    const label = this.#tokens[from]?.textContent ?? "";
    return this.#words.move({
      label,
      from: this.#repeated.has(label) ? cellName(this.#places, from, this.#words) : undefined,
      direction: letter ? this.#words.directions[letter] : undefined,
      to: cellName(this.#places, to, this.#words),
      tokens: slide.length,
    });
  }

  #showMark() {
    this.#svg.querySelector("#hint")?.setAttribute("visibility", this.#marked && !this.#frame ? "visible" : "hidden");
  }

  /**
   * @param {{slide: Slide, isBackwards: boolean}} move
   * @param {number} milliseconds
   */
  #glide({ slide, isBackwards }, milliseconds) {
    const [began, cells] = [performance.now(), slide.map((step) => (isBackwards ? step.from : step.to))];
    const tokens = cells.map((cell) => this.#tokens[cell]);
    // They pass over the other tokens, and the next `draw` puts them in their places even if they are not there yet.
    this.#svg.querySelector("#tokens")?.append(...tokens.filter((token) => token !== undefined));
    for (const cell of cells) this.#changed.add(cell);
    const frame = () => {
      const time = (performance.now() - began) / milliseconds;
      if (time >= 1) return this.draw(0);
      const share = time * time * (3 - 2 * time);
      slide.forEach((step, at) => put(tokens[at], pointOn(step, isBackwards ? 1 - share : share)));
      this.#frame = requestAnimationFrame(frame);
    };
    frame();
  }

  /**
   * Scrolls a board that is larger than its stage, and not the page, until `part` and the cells around it show.
   * @param {Element} part
   */
  #reveal(part) {
    const stage = this.#svg.closest(".stage");
    if (!stage) return;
    const [outer, inner] = [stage.getBoundingClientRect(), part.getBoundingClientRect()];
    const margin = 2 * inner.width;
    const shift = (/** @type {number} */ before, /** @type {number} */ after) =>
      Math.min(0, before - margin) + Math.max(0, after + margin);
    stage.scrollBy(
      shift(inner.left - outer.left, inner.right - outer.right),
      shift(inner.top - outer.top, inner.bottom - outer.bottom),
    );
  }
}
