/** The elements of the player's caption, slider and buttons. */

/** @import { PlayerWords } from "./words.js" */

/** The highest speeds are offered only where the moves would last a few seconds at them. */
const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 100, 1000, 10000];
const MAX_USUAL_SPEED = 4;
const MIN_MOVES_PER_SPEED = 3;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * A drawing of one path, which a screen reader leaves out.
 * @param {Record<string, string>} attributes
 * @param {string} path
 */
function drawing(attributes, path) {
  const svg = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return filled(svg("svg"), { ...attributes, "aria-hidden": "true" }, [filled(svg("path"), { d: path }, [])]);
}

/**
 * Fills `root` with the controls for so many `moves`, of which those with these numbers were `wasted`.
 * @param {HTMLElement} root
 * @param {number} moves
 * @param {readonly number[]} wasted
 * @param {PlayerWords} words
 */
export function buildControls(root, moves, wasted, words) {
  /** @type {(id: "first" | "back" | "forward" | "last", key: string, path: string) => HTMLButtonElement} */
  const arrow = (id, key, path) =>
    html(
      "button",
      { id, type: "button", "aria-label": words[id], title: `${words[id]} (${key})` },
      drawing({ viewBox: "0 0 24 24" }, path),
    );
  const buttons = {
    first: arrow("first", "Home", "M6 6v12M18 6l-7 6 7 6"),
    back: arrow("back", "←", "M15 6l-7 6 7 6"),
    play: html("button", {
      id: "play",
      type: "button",
      class: "primary",
      title: `${words.playOrPause} (${words.space})`,
    }),
    forward: arrow("forward", "→", "M9 6l7 6-7 6"),
    last: arrow("last", "End", "M18 6v12M6 6l7 6-7 6"),
    waste: html("button", { id: "waste", type: "button", title: `${words.waste} (W)` }, words.waste),
  };
  const { first, back, play, forward, last, waste } = buttons;
  waste.hidden = wasted.length === 0;
  const speeds = SPEEDS.filter((speed) => speed <= MAX_USUAL_SPEED || moves / speed > MIN_MOVES_PER_SPEED);
  const options = speeds.map((speed) => new Option(`${speed}×`, String(speed), speed === 1, speed === 1));
  const speed = html("select", { id: "speed", "aria-label": words.speed, title: words.speed }, ...options);
  const [next, count] = [html("span", { id: "next" }), html("span", { id: "count" })];
  const caption = html("p", { id: "caption" }, next, count);
  const slider = html("input", { id: "slider", type: "range", max: String(moves), "aria-label": words.slider });
  const marks = drawing(
    { id: "marks", viewBox: `0 0 ${moves} 1`, preserveAspectRatio: "none" },
    wasted.map((number) => `M${number - 1} 0v1`).join(""),
  );
  filled(root, { role: "group", "aria-label": words.playback }, []).replaceChildren(
    caption,
    ...(wasted.length > 0 ? [marks] : []),
    slider,
    html("div", { class: "row" }, first, back, play, forward, last, speed, waste),
  );
  return { buttons, caption, next, count, slider, speed };
}
