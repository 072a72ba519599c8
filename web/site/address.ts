/**
 * The user's place, and the fragment of the address that holds it. People keep and share these, so a later release
 * must read them as this one does. docs/site.md has the format.
 */

import { PRESETS } from "./presets.js";
import { type Board, cellsOf, GRAPH_FORMATS, KINDS, type Metric, type Puzzle, written } from "./puzzle.js";

export const SCREENS = ["solve", "play", "review", "learn", "edit"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Place {
  screen: Screen;
  puzzle: Puzzle;
  metric: Metric;
  /** The solution that is shown, or the user's own moves, as moves.ts spells them. */
  moves?: string;
  /** How many of them the player has made. */
  move?: number;
  /** Whether the user has just asked for a solution. The address does not hold this. */
  isToBeSolved?: boolean;
}

/** The field of an address that is missing or cannot be read. */
export class DamagedAddress extends Error {}

export const HOME: Place = { screen: "solve", puzzle: PRESETS.jiugong, metric: "single" };

const FIELDS = ["board", "size", "reach", "graph", "graphFormat", "metric", "start", "goal", "moves", "move"];

/** The fields that may be absent come before the goal, so that an address that was cut short lacks a part of that. */
export function addressOf({ screen, puzzle: { board, start, goal }, metric, moves, move }: Place): string {
  const fields = {
    ...board,
    metric: metric === "multi" ? metric : undefined,
    start: written(board, start),
    goal: written(board, goal),
    moves,
    // An address that ended in a blank would lose that full stop in a message, so it always ends in this number.
    move: move ?? 0,
  };
  const given = FIELDS.flatMap((name) => {
    const value = (fields as Record<string, string | number | undefined>)[name];
    return value === undefined ? [] : [[name, String(value)]];
  });
  return `#${screen}?${new URLSearchParams(given).toString().replace(/%(2F|2C|3F|40)/g, decodeURIComponent)}`;
}

/** The same for any two puzzles that are the same. */
export function keyOf(puzzle: Puzzle, metric: Metric = "single"): string {
  return addressOf({ screen: "solve", puzzle, metric });
}

export function placeOf(hash: string): Place {
  if (hash === "" || hash === "#") return HOME;
  const [, name, query = ""] = /^#([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const fields = new URLSearchParams(query);
  const screen = SCREENS.find((known) => known === name) ?? damaged(name ?? "");
  for (const field of fields.keys()) if (!FIELDS.includes(field) || fields.getAll(field).length > 1) damaged(field);
  const optional = (field: string, form: RegExp): string | undefined => {
    const value = fields.get(field) ?? undefined;
    return value === undefined || form.test(value) ? value : damaged(field);
  };
  // U+FFFD is what is left of an escape that was cut.
  const needed = (field: string, form = /^[^\uFFFD]+$/): string => optional(field, form) ?? damaged(field);
  const reach = optional("reach", /^[1-9]\d{0,3}$/);
  const format = fields.get("graphFormat");
  const board: Board = fields.has("board")
    ? {
        board: KINDS.find((kind) => kind === fields.get("board")) ?? damaged("board"),
        size: needed("size", /^(ring|line)$/.test(needed("board")) ? /^\d+$/ : /^\d+x\d+$/),
        ...(reach === undefined ? {} : { reach: Number(reach) }),
      }
    : {
        graph: fields.has("graph") ? needed("graph") : damaged("board"),
        ...(format === null
          ? {}
          : { graphFormat: GRAPH_FORMATS.find((own) => own === format) ?? damaged("graphFormat") }),
        unweighted: true,
        seen: true,
      };
  return {
    screen,
    puzzle: { board, start: cellsOf(needed("start")), goal: cellsOf(needed("goal")) },
    metric:
      optional("metric", fields.get("board") === "grid" ? /^(single|multi)$/ : /^single$/) === "multi"
        ? "multi"
        : "single",
    moves: fields.get("moves") ?? undefined,
    move: Number(optional("move", /^\d+$/) ?? 0),
  };
}

function damaged(field: string): never {
  throw new DamagedAddress(field);
}
