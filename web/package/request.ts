/** From JavaScript's values to JSON, which the module checks. Only what JSON would get wrong is refused here. */

import { TilehopError } from "./error.js";

/** The request for a command. An option that is `undefined` or `null` is not given. */
export function request(command: string, options: object): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  return JSON.stringify([command, Object.fromEntries(given.map(([name, value]) => [name, plain(name, value)]))]);
}

/** The options of a call whose `values` are those of these `names` in order, and then perhaps more options. */
export function named(names: readonly string[], values: readonly unknown[]): Record<string, unknown> {
  const given = values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  const options = isOptions(given.at(-1)) ? { ...(given.pop() as object) } : {};
  if (given.length > names.length) {
    throw refusal(`the arguments are ${names.join(", ")} and an object of options`);
  }
  const positions = names.map((name, at) => [name, given[at]] as const).filter(([, value]) => value != null);
  const twice = positions.find(([name]) => (options as Record<string, unknown>)[name] != null);
  if (twice) throw refusal(`the ${twice[0]} is given twice`);
  return { ...options, ...Object.fromEntries(positions) };
}

function isOptions(value: unknown): value is object {
  return typeof value === "object" && value !== null && !isList(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

function refusal(reason: string): TilehopError {
  return new TilehopError({ status: "invalid", reason, code: "bad-option" });
}

function plain(name: string, value: unknown): unknown {
  if (name === "seed" && typeof value === "number" && value > Number.MAX_SAFE_INTEGER) {
    throw refusal("a seed above 2 ** 53 has lost its last digits; give it as a bigint");
  }
  if (isList(value)) return list(name, value);
  if (name === "weights" && isOptions(value)) {
    const weights = value instanceof Map ? [...(value as Map<unknown, unknown>)] : Object.entries(value);
    return Object.fromEntries(weights.map(([token, weight]) => [String(token), String(weight)]));
  }
  if (["object", "function", "symbol"].includes(typeof value))
    throw refusal(`${name} must be text, a number or a list`);
  // JSON has no bigint, no Infinity and no NaN.
  return typeof value === "boolean" || Number.isFinite(value) ? value : String(value);
}

/** JSON would write each of the values that are refused here as null, which is a blank. */
function list(name: string, items: ArrayLike<unknown>): unknown[] {
  return Array.from(items, (item, place) => {
    if (isList(item)) return list(name, item);
    if (item === null || typeof item === "string" || Number.isFinite(item)) return item;
    const found = typeof item === "number" ? item : typeof item;
    throw refusal(`${name}: item ${place} of a list is ${found}, not a finite number or text`);
  });
}
