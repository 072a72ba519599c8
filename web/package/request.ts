/** From JavaScript's values to the text that the command line would be given, which is what the module reads. */

import { TilehopError } from "./error.js";

/** The options that are a pair of numbers in a list, and what stands between the two in text. */
const PAIRS: Readonly<Record<string, string>> = { size: "x", distance: ".." };
/** A time limit beyond this many seconds, which is thirty years, is none. */
const MAX_SECONDS = 1e9;

/** The request for a command. An option that is `undefined` or `null` is not given. */
export function request(command: string, options: object): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  return JSON.stringify({
    command,
    options: Object.fromEntries(given.map(([name, value]) => [name, text(name, value)])),
  });
}

/** The options of a call whose `values` are those of these `names` in order, and then perhaps more options. */
export function named(names: readonly string[], values: readonly unknown[]): Record<string, unknown> {
  const given = values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  const options = isOptions(given.at(-1)) ? { ...(given.pop() as object) } : {};
  if (given.length > names.length) {
    throw new TilehopError("invalid", `the arguments are ${names.join(", ")} and an object of options`);
  }
  const positions = names.map((name, at) => [name, given[at]] as const).filter(([, value]) => value != null);
  const twice = positions.find(([name]) => (options as Record<string, unknown>)[name] != null);
  if (twice) throw new TilehopError("invalid", `the ${twice[0]} is given twice`);
  return { ...options, ...Object.fromEntries(positions) };
}

function isOptions(value: unknown): value is object {
  return typeof value === "object" && value !== null && !isList(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

function text(name: string, value: unknown): string {
  if (name === "timeLimit" && typeof value === "number") return time(value);
  if (name === "seed" && typeof value === "number" && value > Number.MAX_SAFE_INTEGER) {
    throw new TilehopError("invalid", "a seed above 2 ** 53 has lost its last digits; give it as a bigint");
  }
  if (isList(value)) return Object.hasOwn(PAIRS, name) ? Array.from(value).join(PAIRS[name]) : list(name, value);
  if (name === "weights" && isOptions(value)) {
    const weights = value instanceof Map ? [...(value as Map<unknown, unknown>)] : Object.entries(value);
    return weights.map((weight) => weight.join("=")).join(",");
  }
  if (["object", "function", "symbol"].includes(typeof value)) {
    throw new TilehopError("invalid", `${name} must be text, a number or a list`);
  }
  return String(value);
}

function time(seconds: number): string {
  if (!(seconds >= 0)) throw new TilehopError("invalid", `timeLimit must be 0 seconds or more, not ${seconds}`);
  return seconds > MAX_SECONDS ? "none" : `${Math.round(seconds * 1e6)}us`;
}

/** JSON would write each of the values that are refused here as null, which is a blank. */
function list(name: string, items: ArrayLike<unknown>): string {
  return JSON.stringify(items, (place, item: unknown) => {
    if (isList(item)) return Array.from(item);
    if (item === null || typeof item === "string" || Number.isFinite(item)) return item;
    const found = typeof item === "number" ? item : typeof item;
    throw new TilehopError("invalid", `${name}: item ${place} of a list is ${found}, not a finite number or text`);
  });
}
