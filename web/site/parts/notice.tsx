import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  text: string;
  /** The library's own message. */
  detail?: string;
  children?: ComponentChildren;
}

/** Something that has gone wrong, and perhaps what to do about it. */
export function Notice({ text, detail, children }: Props): VNode {
  // The library's message answers something that the user has just done, perhaps elsewhere on the page.
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (detail) notice.current?.scrollIntoView({ block: "nearest" });
  }, [detail]);
  return (
    <div class="notice" role="alert" ref={notice}>
      <p>{text}</p>
      {detail && <p class="detail">{detail}</p>}
      {children}
    </div>
  );
}
