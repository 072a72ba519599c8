/** Why the editor could not take a text, with a button for each option that would settle that. */

import type { VNode } from "preact";

import { OfferingError } from "#package/error.js";

import { Notice } from "../../parts/notice.js";
import { useWords } from "../../words/language.js";
import type { Settled } from "./changes.js";

export interface Problem {
  error: Error;
  /** Reads the text again, with one more option. */
  retry?: (settled: Settled) => void;
}

export function Refusal({ error, retry }: Problem): VNode {
  const words = useWords().edit;
  const offers = retry && error instanceof OfferingError ? error.offers : [];
  return (
    <Notice text={words.unreadable} detail={error.message}>
      {offers.map(({ option, value, label, purpose }) => (
        <button key={label} onClick={() => retry?.({ [option]: option === "unweighted" || value })}>
          {words.offer(label, purpose)}
        </button>
      ))}
    </Notice>
  );
}
