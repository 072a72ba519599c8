import type { VNode } from "preact";

interface Props<T> {
  label: string;
  /** Each value, with its name. */
  names: Record<T & string, string>;
  value: T;
  onChange: (value: T) => void;
}

/** A few values side by side, of which one is chosen. */
export function Choice<T extends string>({ label, names, value, onChange }: Props<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {(Object.keys(names) as T[]).map((own) => (
        <button key={own} aria-pressed={own === value} onClick={() => own !== value && onChange(own)}>
          {names[own]}
        </button>
      ))}
    </div>
  );
}
