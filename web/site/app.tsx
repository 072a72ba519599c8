/** The page: its heading, the presets, and the screen that the address names. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { TilehopError } from "#package/browser.js";

import { HOME, keyOf, type Place } from "./address.js";
import { useNavigation } from "./navigation.js";
import { Header } from "./parts/header.js";
import { Notice } from "./parts/notice.js";
import type { Puzzle } from "./puzzle.js";
import { CurrentScreen } from "./screens/screen.js";
import { draw, type Drawing, warmUp } from "./solver.js";
import { useLanguage, WordsContext } from "./words/language.js";
import { dropAllWork } from "./work.js";

interface Drawn {
  /** The key of the puzzle that was asked for. */
  key: string;
  drawing?: Drawing;
  error?: Error;
}

/** The latest drawing, which is of an earlier puzzle until that of this one is ready. */
function useDrawn(puzzle: Puzzle, language: string): Drawn | undefined {
  const [drawn, setDrawn] = useState<Drawn>();
  const key = keyOf(puzzle);
  // The worker answers in order, so the last answer is for the last puzzle.
  const redraw = (): void =>
    void draw(puzzle).then(
      (drawing) => setDrawn({ key, drawing }),
      (error: Error) => setDrawn({ key, error }),
    );
  useLayoutEffect(() => {
    dropAllWork();
    redraw();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The key stands for the puzzle.
  }, [key]);
  useLayoutEffect(() => {
    if (drawn?.error ?? drawn?.drawing?.unsolvable) redraw();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- Only these have words of the module's.
  }, [language]);
  return drawn;
}

/**
 * The last place whose puzzle was drawn, with that drawing. It stays while the next puzzle is drawn, so that nothing
 * flickers or loses the focus.
 */
function useShown(place: Place, drawn: Drawn | undefined): (Drawn & { place: Place }) | undefined {
  const shown = useRef<(Drawn & { place: Place }) | undefined>(undefined);
  if (drawn?.key === keyOf(place.puzzle)) shown.current = { ...drawn, place };
  return shown.current;
}

export function App(): VNode {
  const { words, switchLanguage } = useLanguage();
  const navigation = useNavigation();
  const shown = useShown(navigation.place, useDrawn(navigation.place.puzzle, words.tag));
  const screen = navigation.place.screen;
  useEffect(() => {
    document.title = `${words.screens[screen]} · tilehop`;
  }, [words, screen]);
  // The first drawing is asked for before this, and so does not wait for it.
  useEffect(warmUp, []);

  const error = navigation.damage === undefined ? shown?.error : undefined;
  const isDamaged = navigation.damage !== undefined || error instanceof TilehopError;
  return (
    <WordsContext.Provider value={words}>
      <Header navigation={navigation} hasPuzzle={!isDamaged} switchLanguage={switchLanguage} />
      <main>
        {isDamaged ? (
          <Notice
            text={navigation.damage === undefined ? words.damagedPuzzle : words.damagedField(navigation.damage)}
            detail={error?.message}
          >
            <button class="primary" onClick={() => navigation.go(HOME)}>
              {words.startOver}
            </button>
          </Notice>
        ) : error ? (
          <Notice text={words.cannotStart} detail={error.message} />
        ) : shown?.drawing ? (
          <CurrentScreen
            drawing={shown.drawing}
            navigation={{ ...navigation, place: shown.place }}
            latest={navigation.place}
          />
        ) : (
          <p class="loading">{words.loading}</p>
        )}
      </main>
    </WordsContext.Provider>
  );
}
