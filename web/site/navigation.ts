/** The place that the address holds, as state. */

import { useCallback, useEffect, useState } from "preact/hooks";

import { flushAddress, replaceAddress } from "#page/history.js";

import { addressOf, DamagedAddress, HOME, type Place, placeOf } from "./address.js";
import type { Puzzle } from "./puzzle.js";

export interface Navigation {
  place: Place;
  /** The field that is wrong, if the address is damaged. The place is then the first page's. */
  damage?: string;
  /** Goes to another place, from which Back returns. */
  go: (place: Place) => void;
  /** Changes the present place, unless the user has meanwhile left the puzzle that the change `isFor`. */
  amend: (change: Partial<Place>, isFor?: Puzzle) => void;
}

function fromAddress(): Pick<Navigation, "place" | "damage"> {
  try {
    return { place: placeOf(location.hash) };
  } catch (error) {
    if (error instanceof DamagedAddress) return { place: HOME, damage: error.message };
    throw error;
  }
}

export function useNavigation(): Navigation {
  const [state, setState] = useState(fromAddress);
  useEffect(() => {
    const follow = (): void => setState(fromAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const go = useCallback((place: Place) => {
    flushAddress();
    if (addressOf(place) !== location.hash) history.pushState(null, "", addressOf(place));
    setState({ place });
  }, []);
  const amend = useCallback<Navigation["amend"]>((change, isFor) => {
    setState((before) => {
      if (isFor && isFor !== before.place.puzzle) return before;
      const place = { ...before.place, ...change };
      replaceAddress(addressOf(place));
      return { place };
    });
  }, []);
  return { ...state, go, amend };
}
