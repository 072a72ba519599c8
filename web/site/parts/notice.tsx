import type { ComponentChildren, VNode } from "preact";

interface Props {
  text: string;
  /** The library's own message, which is in English. */
  detail?: string;
  children?: ComponentChildren;
}

/** Something that has gone wrong, and perhaps what to do about it. */
export function Notice({ text, detail, children }: Props): VNode {
  return (
    <div class="notice" role="alert">
      <p>{text}</p>
      {detail && (
        <p class="detail" lang="en">
          {detail}
        </p>
      )}
      {children}
    </div>
  );
}
