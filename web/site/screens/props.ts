import type { Step } from "#page/board.js";

import type { Navigation } from "../navigation.js";
import type { Drawing } from "../solver.js";

/** What a screen of a solvable puzzle is given. */
export interface ScreenProps {
  drawing: Drawing;
  navigation: Navigation;
  /** The moves in the address, which are legal. */
  steps: readonly Step[] | undefined;
}
