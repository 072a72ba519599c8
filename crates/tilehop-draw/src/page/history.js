/** Keeping the address up to date, as often as browsers allow. */

/** Safari allows 100 changes in 30 s. This many are made at once, and in that time another 50 by the pause. */
const MAX_PROMPT_CHANGES = 40;
const WINDOW_MILLISECONDS = 30_000;
const PAUSE_MILLISECONDS = 600;

/** @type {number[]} The times of the changes that were made at once. */
let changes = [];
/** @type {string | undefined} */
let waiting;

/** Makes the change that is waiting, if there is one. */
export function flushAddress() {
  const hash = waiting;
  waiting = undefined;
  if (hash !== undefined) history.replaceState(null, "", hash);
}

/**
 * Replaces the fragment of the address, now or within a moment.
 * @param {string} hash
 */
export function replaceAddress(hash) {
  const [now, isDue] = [performance.now(), waiting !== undefined];
  waiting = hash;
  changes = changes.filter((time) => now - time < WINDOW_MILLISECONDS);
  if (changes.length < MAX_PROMPT_CHANGES) {
    changes.push(now);
    flushAddress();
  } else if (!isDue) {
    setTimeout(flushAddress, PAUSE_MILLISECONDS);
  }
}

// A change that is waiting was meant for the address that has just been left.
addEventListener("popstate", () => (waiting = undefined));
