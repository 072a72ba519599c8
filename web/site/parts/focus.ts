import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Whether the focus was last in a workspace. A removed element loses it without any event. */
let hadFocus = false;
addEventListener("pointerdown", () => (hadFocus = false));
addEventListener("focusin", ({ target }) => (hadFocus = target instanceof Element && !!target.closest(".workspace")));

/** If the control that has the focus goes away, as Solve and Stop do, the workspace's main button gets it. */
export function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const workspace = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    const find = (kind: string): HTMLElement | null | undefined =>
      workspace.current?.querySelector(`.controls ${kind}`);
    (find(".primary") ?? find("button"))?.focus({ preventScroll: true });
  });
  return workspace;
}
