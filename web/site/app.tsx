/** The page: its heading, the presets, and the screen that the address names. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { TilehopError } from "#package/browser.js";

import { HOME, keyOf } from "./address.js";
import { type Navigation, useNavigation } from "./navigation.js";
import { Header } from "./parts/header.js";
import { Notice } from "./parts/notice.js";
import type { Puzzle } from "./puzzle.js";
import { CurrentScreen } from "./screens/screen.js";
import { draw, type Drawing } from "./solver.js";
import { useLanguage, WordsContext } from "./words/language.js";

interface Drawn {
  /** The key of the puzzle that was asked for. */
  key: string;
  drawing?: Drawing;
  error?: Error;
}

/** The latest drawing, which is of an earlier puzzle until that of this one is ready. */
function useDrawn(puzzle: Puzzle): Drawn | undefined {
  const [drawn, setDrawn] = useState<Drawn>();
  const key = keyOf(puzzle);
  useLayoutEffect(() => {
    // The worker answers in order, so the last answer is for the last puzzle.
    draw(puzzle).then(
      (drawing) => setDrawn({ key, drawing }),
      (error: Error) => setDrawn({ key, error }),
    );
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The key stands for the puzzle.
  }, [key]);
  return drawn;
}

/** What was last shown in full. It stays while the next puzzle is drawn, so that nothing flickers or loses the focus. */
function useShown(navigation: Navigation, drawn: Drawn | undefined): Navigation["place"] | undefined {
  const [shown, setShown] = useState<Navigation["place"]>();
  const isReady = drawn?.key === keyOf(navigation.place.puzzle);
  if (isReady && shown !== navigation.place) setShown(navigation.place);
  return isReady ? navigation.place : shown;
}

export function App(): VNode {
  const { words, switchLanguage } = useLanguage();
  const navigation = useNavigation();
  const drawn = useDrawn(navigation.place.puzzle);
  const shown = useShown(navigation, drawn);
  const screen = navigation.place.screen;
  useEffect(() => {
    document.title = `${words.screens[screen]} · tilehop`;
  }, [words, screen]);

  const error = navigation.damage === undefined ? drawn?.error : undefined;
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
        ) : drawn?.drawing && shown ? (
          <CurrentScreen
            drawing={drawn.drawing}
            navigation={{ ...navigation, place: shown }}
            latest={navigation.place}
          />
        ) : (
          <p class="loading">{words.loading}</p>
        )}
      </main>
    </WordsContext.Provider>
  );
}
