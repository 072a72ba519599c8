/** The moves that each screen last had for a puzzle, so that a look at another tab does not end a game. */

import { addressOf, type Place } from "./address.js";

const visited = new Map<string, Pick<Place, "moves" | "move">>();

function withoutMoves({ screen, puzzle, metric }: Place): Place {
  return { screen, puzzle, metric };
}

export function remember(place: Place): void {
  if (place.screen === "edit") return;
  visited.set(addressOf(withoutMoves(place)), { moves: place.moves, move: place.move });
}

/** That screen, puzzle and metric, as the user left them. */
export function resumed(place: Place): Place {
  return { ...withoutMoves(place), ...visited.get(addressOf(withoutMoves(place))) };
}
