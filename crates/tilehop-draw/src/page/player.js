/** The player: it steps a board view through a list of moves, by buttons, by keys or by itself. */

import { buildControls } from "./controls.js";
import { onKeys } from "./keys.js";

/** @import { BoardView, Slide } from "./board.js" */
/** @import { PlayerWords } from "./words.js" */

/**
 * @typedef {object} Replay
 * @property {readonly Slide[]} slides
 * @property {boolean} reachesGoal
 * @property {readonly (number | null)[]} distances Only a review has these, and the numbers of the wasted moves.
 * @property {readonly number[]} wasted
 */

/** The pace at normal speed. */
const MOVES_PER_SECOND = 1.6;
/** Tokens are on their way for this share of the time between two moves. */
const GLIDE_SHARE = 0.7;
/** A page that was hidden goes on from where it was, and makes up no more time than this. */
const MAX_LATE_MILLISECONDS = 100;

export class Player {
  #view;
  #replay;
  #wasted;
  #words;
  #onMove;
  #controls;
  #listening = new AbortController();
  #made = 0;
  /** @type {number | undefined} While it plays, the time at which the next move is due. */
  #due;
  #frame = 0;

  /**
   * @param {BoardView} view It shows the start.
   * @param {HTMLElement} root The element that gets the controls.
   * @param {Replay} replay
   * @param {PlayerWords} words
   * @param {(made: number) => void} onMove It is told of each change that the user makes or plays.
   */
  constructor(view, root, replay, words, onMove) {
    this.#view = view;
    this.#replay = replay;
    this.#words = words;
    this.#onMove = onMove;
    this.#wasted = new Set(replay.wasted);
    this.#controls = buildControls(root, replay.slides.length, replay.wasted, words);
    const { buttons, slider, speed } = this.#controls;
    const nextWasted = () => replay.wasted.find((number) => number > this.#made + 1) ?? replay.wasted[0];
    const { first, back, play, forward, last, waste } = {
      first: () => this.#stopAt(0),
      back: () => this.#stopAt(this.#made - 1),
      play: () => this.#toggle(),
      forward: () => this.#stopAt(this.#made + 1),
      last: () => this.#stopAt(replay.slides.length),
      waste: () => this.#stopAt((nextWasted() ?? this.#made + 1) - 1),
    };
    [buttons.first.onclick, buttons.back.onclick, buttons.play.onclick] = [first, back, play];
    [buttons.forward.onclick, buttons.last.onclick, buttons.waste.onclick] = [forward, last, waste];
    onKeys(
      { home: first, arrowleft: back, " ": play, arrowright: forward, end: last, w: waste },
      this.#listening.signal,
    );
    slider.oninput = () => this.#stopAt(slider.valueAsNumber);
    speed.onchange = () => (this.#due &&= performance.now());
    this.#show();
  }

  /**
   * Stops after so many moves, unless it is there already. That is not told to `onMove`.
   * @param {number} made
   */
  seek(made) {
    if (made === this.#made) return;
    this.#due = undefined;
    this.#goTo(made, 0);
  }

  /** Stops for good, and leaves the keys alone. */
  close() {
    this.#listening.abort();
    cancelAnimationFrame(this.#frame);
  }

  #interval() {
    return 1000 / MOVES_PER_SECOND / Number(this.#controls.speed.value);
  }

  /** @param {number} made */
  #stopAt(made) {
    this.#due = undefined;
    this.#moveTo(made);
  }

  #toggle() {
    const moves = this.#replay.slides.length;
    if (this.#due !== undefined || moves === 0) return this.#stopAt(this.#made);
    const isOver = this.#made === moves;
    this.#due = performance.now() + (isOver ? this.#interval() : 0);
    this.#moveTo(isOver ? 0 : this.#made);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#playOn());
  }

  #playOn() {
    if (this.#due === undefined) return;
    const [now, interval] = [performance.now(), this.#interval()];
    if (now >= this.#due) {
      const due = Math.max(this.#due, now - MAX_LATE_MILLISECONDS);
      const moves = 1 + Math.floor((now - due) / interval);
      this.#due = due + moves * interval;
      this.#moveTo(this.#made + moves);
    }
    this.#frame = requestAnimationFrame(() => this.#playOn());
  }

  /** @param {number} made */
  #moveTo(made) {
    const before = this.#made;
    this.#goTo(made, Math.abs(made - before) === 1 ? GLIDE_SHARE * this.#interval() : 0);
    if (this.#made !== before) this.#onMove(this.#made);
  }

  /**
   * @param {number} wanted
   * @param {number} milliseconds How long the last move may take to show.
   */
  #goTo(wanted, milliseconds) {
    const { slides } = this.#replay;
    const target = Math.max(0, Math.min(slides.length, wanted));
    const isBackwards = target < this.#made;
    while (this.#made !== target) {
      const slide = slides[isBackwards ? --this.#made : this.#made++];
      if (slide) this.#view.move(slide, isBackwards);
    }
    if (target === slides.length) this.#due = undefined;
    this.#view.draw(milliseconds);
    this.#show();
  }

  #show() {
    const [{ slides, distances, reachesGoal }, words, made] = [this.#replay, this.#words, this.#made];
    const { buttons, caption, next, count, slider } = this.#controls;
    const [slide, isWasted, isPlaying] = [slides[made], this.#wasted.has(made + 1), this.#due !== undefined];
    this.#view.mark(slide);
    caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
    const ending = reachesGoal ? words.goalReached : words.notTheGoal;
    next.textContent = slide ? (isWasted ? words.wasted : words.next)(this.#view.name(slide)) : ending;
    next.classList.toggle("wasted", isWasted);
    count.textContent = words.count(made, slides.length, distances[made] ?? null);
    slider.value = String(made);
    slider.setAttribute("aria-valuetext", count.textContent);
    buttons.play.textContent = isPlaying ? words.pause : words.play;
    for (const button of [buttons.first, buttons.back]) button.setAttribute("aria-disabled", String(made === 0));
    for (const button of [buttons.forward, buttons.last]) button.setAttribute("aria-disabled", String(!slide));
  }
}
