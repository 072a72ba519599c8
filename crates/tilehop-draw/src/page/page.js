/** The exported page: a player for the moves in its data, whose place is in its address. */

import { BoardView, describe } from "./board.js";
import { replaceAddress } from "./history.js";
import { Player } from "./player.js";
import { ENGLISH } from "./words.js";

/** @import { Places, Slide } from "./board.js" */
/** @import { Replay } from "./player.js" */

const board = /** @type {SVGElement} */ (document.querySelector("#board"));
/** @type {Omit<Replay, "slides"> & {places: Places, routes: Slide[], moves: number[]}} A move is its route's number. */
const { places, routes, moves, ...review } = JSON.parse(board.dataset.replay ?? "");
const player = new Player(
  new BoardView(board, places, ENGLISH),
  /** @type {HTMLElement} */ (document.querySelector(".controls")),
  { ...review, slides: moves.map((number) => /** @type {Slide} */ (routes[number])) },
  ENGLISH,
  (made) => replaceAddress(`#move=${made}`),
);
describe(/** @type {SVGElement} */ (document.querySelector("#goal svg")), ENGLISH.goal, places, ENGLISH);

function followAddress() {
  player.seek(Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

followAddress();
addEventListener("hashchange", followAddress);
