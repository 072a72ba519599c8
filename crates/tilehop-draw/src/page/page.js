"use strict";

const element = (id) => document.getElementById(id);
// Only a review has distances, and the numbers of the moves that were wasted.
const [centres, moves, distances, wasted] = ["centres", "moves", "distances", "wasted"]
  .map((name) => JSON.parse(element("board").dataset[name]));
const wastedSet = new Set(wasted);
// A move is the number of its route, which has a step for each token that it moves. A step's legs are quadratic curves.
const routes = JSON.parse(element("board").dataset.routes)
  .map(([words, steps]) => ({ words, steps: steps.map(([from, to, legs, arrow]) => ({ from, to, legs, arrow })) }));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
// The pace at normal speed.
const MOVES_PER_SECOND = 1.6;
// At slow speeds the pauses grow longer, and the slides do not.
const MAX_SLIDE_MILLISECONDS = 260;

// The token on each cell, once `made` moves are made.
const tokens = centres.map(() => null);
for (const token of element("tokens").children) tokens[token.dataset.cell] = token;
let made = 0;
// The tokens that are on their way, and when playing, the time at which the next move is due.
let glide = null;
let due = null;
let isFrameAsked = false;

function put(token, [x, y]) {
  token.setAttribute("transform", `translate(${x} ${y})`);
}

function pointOn(legs, share) {
  const leg = Math.min(Math.floor(share * legs.length), legs.length - 1);
  const [start, control, end] = legs[leg];
  const t = share * legs.length - leg;
  return [0, 1].map((axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis]);
}

function putGliding(share) {
  glide.steps.forEach((step, at) => put(glide.tokens[at], pointOn(step.legs, glide.isBackwards ? 1 - share : share)));
}

function interval() {
  return 1000 / MOVES_PER_SECOND / element("speed").value;
}

// Only the tokens that move are touched, so a jump over many moves is quick.
function goTo(wanted) {
  const target = Math.max(0, Math.min(moves.length, wanted));
  const [count, changed] = [target - made, new Set(glide?.tokens)];
  let route = null;
  while (made !== target) {
    route = routes[moves[count > 0 ? made++ : --made]];
    for (const step of count > 0 ? route.steps : [...route.steps].reverse()) {
      const [from, to] = count > 0 ? [step.from, step.to] : [step.to, step.from];
      [tokens[to], tokens[from]] = [tokens[from], null];
      tokens[to].cell = to;
      changed.add(tokens[to]);
    }
  }
  for (const token of changed) {
    token.dataset.cell = token.cell;
    put(token, centres[token.cell]);
  }
  glide = null;
  const duration = Math.min(MAX_SLIDE_MILLISECONDS, 0.7 * interval());
  if (Math.abs(count) === 1 && duration > 40 && !reducedMotion.matches) {
    const moving = route.steps.map((step) => tokens[count > 0 ? step.to : step.from]);
    glide = { tokens: moving, steps: route.steps, isBackwards: count < 0, began: performance.now(), duration };
    element("tokens").append(...moving);
    putGliding(0);
  }
  if (made === moves.length) due = null;
  show();
}

function show() {
  const route = routes[moves[made]];
  // The last token of a slide is the one to tap.
  const tapped = route?.steps.at(-1).from;
  element("hint").setAttribute("visibility", route && !glide ? "visible" : "hidden");
  if (route) {
    put(element("halo"), centres[tapped]);
    element("arrow").firstChild.setAttribute("d", route.steps[0].arrow);
  }
  const count = `${made} of ${moves.length}` + (Number.isInteger(distances[made]) ? `, distance ${distances[made]}` : "");
  const isWasted = wastedSet.has(made + 1);
  element("next").textContent = route
    ? `${isWasted ? "Wasted" : "Next"}: ${tokens[tapped].textContent} ${route.words}`
    : element("board").dataset.ending;
  element("next").classList.toggle("wasted", isWasted);
  element("count").textContent = count;
  element("slider").value = made;
  element("slider").setAttribute("aria-valuetext", count);
  element("caption").setAttribute("aria-live", due === null ? "polite" : "off");
  element("play").textContent = due === null ? "Play" : "Pause";
  for (const id of ["first", "back"]) element(id).setAttribute("aria-disabled", made === 0);
  for (const id of ["forward", "last"]) element(id).setAttribute("aria-disabled", !route);
  if ((glide || due !== null) && !isFrameAsked) {
    isFrameAsked = true;
    requestAnimationFrame(frame);
  }
}

function frame() {
  const now = performance.now();
  isFrameAsked = false;
  if (glide) {
    const share = Math.min(1, (now - glide.began) / glide.duration);
    putGliding(share * share * (3 - 2 * share));
    if (share === 1) glide = null;
  }
  if (due !== null && now >= due) {
    // A page that was hidden goes on from where it was.
    due = Math.max(due, now - 100);
    const steps = 1 + Math.floor((now - due) / interval());
    due += steps * interval();
    goTo(made + steps);
  } else if (glide || due !== null) {
    element("hint").setAttribute("visibility", glide ? "hidden" : "visible");
    isFrameAsked = true;
    requestAnimationFrame(frame);
  } else {
    show();
  }
}

function stopAt(target) {
  due = null;
  goTo(target);
}

function toggle() {
  if (due !== null || moves.length === 0) return stopAt(made);
  const isOver = made === moves.length;
  due = performance.now() + (isOver ? interval() : 0);
  goTo(isOver ? 0 : made);
}

const actions = {
  first: () => stopAt(0),
  back: () => stopAt(made - 1),
  play: toggle,
  forward: () => stopAt(made + 1),
  last: () => stopAt(moves.length),
  waste: () => stopAt((wasted.find((number) => number > made + 1) ?? wasted[0] ?? made + 1) - 1),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last", w: "waste" };

for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
element("slider").max = moves.length;
element("slider").addEventListener("input", (event) => stopAt(Number(event.target.value)));
element("speed").addEventListener("change", () => {
  if (due !== null) due = performance.now();
});
document.addEventListener("keydown", (event) => {
  // Space presses the button or opens the list that has the focus.
  const isTaken = event.key === " " && event.target.matches?.("button, select");
  if (!Object.hasOwn(keys, event.key) || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

if (wasted.length > 0) {
  element("waste").hidden = false;
  element("marks").setAttribute("viewBox", `0 0 ${moves.length} 1`);
  element("marks").firstChild.setAttribute("d", wasted.map((number) => `M${number - 1} 0v1`).join(""));
}

// The highest speeds are offered only where the solution would last a few seconds at them.
for (const speed of [0.25, 0.5, 1, 2, 4, 16, 100, 1000, 10000]) {
  if (speed <= 4 || moves.length / speed > 3) element("speed").add(new Option(`${speed}×`, speed, speed === 1, speed === 1));
}
show();
