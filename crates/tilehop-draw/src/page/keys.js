/** Keys that act wherever the focus is, unless the focused control needs them. */

/** A button that was clicked keeps the focus. Only one that was reached by Tab expects Space to press it. */
let isTabbing = false;
addEventListener("pointerdown", () => (isTabbing = false), true);
addEventListener("keydown", (event) => (isTabbing ||= event.key === "Tab"), true);

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, input:not([type=range], [type=radio])")) return true;
  return isTabbing && target.matches(key === " " ? "button, select, summary, [type=radio]" : "select, [type=radio]");
}

/**
 * Does the action of each key, whose name is in lower case, until `signal` is aborted.
 * @param {Readonly<Record<string, () => void>>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  // Some browsers press a button as Space comes up, so that event is taken too.
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    const listener = (/** @type {KeyboardEvent} */ event) => {
      const key = event.key.toLowerCase();
      if (!Object.hasOwn(actions, key) || event.altKey || event.ctrlKey || event.metaKey || isForControl(event)) return;
      event.preventDefault();
      if (type === "keydown" && !(event.repeat && key === " ")) actions[key]?.();
    };
    document.addEventListener(type, listener, { signal });
  }
}
