/** The language: the user's last choice, or else the browser's. */

import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";

import { CHINESE } from "./chinese.js";
import { ENGLISH, type Words } from "./english.js";

const STORAGE_KEY = "tilehop-language";

export const WordsContext = createContext(ENGLISH);

export function useWords(): Words {
  return useContext(WordsContext);
}

/** A browser that blocks cookies throws at any use of storage. The choice then lasts only as long as the page. */
function stored<T>(access: (storage: Storage) => T): T | undefined {
  try {
    return access(localStorage);
  } catch {
    return undefined;
  }
}

export function useLanguage(): { words: Words; switchLanguage: () => void } {
  const [tag, setTag] = useState(() => stored((storage) => storage.getItem(STORAGE_KEY)) ?? navigator.language);
  const words = tag.startsWith("zh") ? CHINESE : ENGLISH;
  useLayoutEffect(() => {
    document.documentElement.lang = words.tag;
  }, [words]);
  function switchLanguage(): void {
    stored((storage) => storage.setItem(STORAGE_KEY, words.other.tag));
    setTag(words.other.tag);
  }
  return { words, switchLanguage };
}
