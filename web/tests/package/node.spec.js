// The package in Node, against the command.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import * as tilehop from "../../../target/npm/node.js";
import { command, ROOT } from "../support/files.js";

const FIXTURES = join(ROOT, "crates/tilehop-cli/tests/cli");
const FILE_FLAGS = ["--graph", "--map", "--scenario"];
/** No search here can finish this. */
const ENDLESS = "4 18 9 6 14/13 1 12 8 17/11 5 19 23 22/15 3 20 16 7/0 24 21 2 10";

/** The arguments for the command, and the same for the package, from a line that is split at spaces. */
function both(line, own = {}) {
  const [words, args, options] = [line.split(" "), [], {}];
  const [name, positions] = [words.shift(), ["start", "goal"]];
  const key = (flag) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  while (words.length > 0) {
    const word = words.shift();
    const value = word.startsWith("--") && words[0]?.startsWith("--") === false ? words.shift() : undefined;
    const file = FILE_FLAGS.includes(word) ? join(FIXTURES, value) : undefined;
    args.push(word, ...(value === undefined ? [] : [file ?? value]));
    if (word.startsWith("--")) options[key(word.slice(2))] = file ? readFileSync(file, "utf8") : (value ?? true);
    else options[name === "scramble" ? "goal" : positions.shift()] = word;
  }
  for (const [flag, value] of Object.entries(own)) options[key(flag)] = value;
  return { name, args, options };
}

/**
 * What may differ between two runs, or between two shortest solutions, is left only as its type. So is a reason that
 * names an option or a file, which has each front end's own words.
 */
function comparable(result, expected) {
  const varies = ["seconds", ...(result.expanded === undefined ? ["nodes", "moves"] : [])];
  if (/--|tests\/cli/.test(expected.reason)) varies.push("reason");
  const next = result.next?.map((move) => JSON.stringify(move)).sort();
  return { ...result, next, ...Object.fromEntries(varies.map((key) => [key, typeof result[key]])) };
}

for (const lang of ["en", "zh"]) {
  test(`the table of requests gives the command's reports in ${lang}`, async () => {
    for (const row of readFileSync(join(FIXTURES, "requests.tsv"), "utf8").trim().split("\n").slice(1)) {
      const [line, , , own = "{}"] = row.split("\t");
      const { name, args, options } = both(`${line} --lang ${lang}`, JSON.parse(own));
      const printed = command(name, ...args, "--format", "json").map((json) => JSON.parse(json));
      const found = await tilehop[name](options).catch((error) => error);
      const [expected] = printed;
      if (expected.status === "invalid") {
        expect(found, line).toBeInstanceOf(tilehop.TilehopError);
        expect(found.message, line).not.toContain("--");
        const { status, reason, code, notes = [] } = expected;
        const refusal = { status: found.status, reason: found.message, code: found.code, notes: found.notes };
        expect(comparable(refusal, expected), line).toEqual(comparable({ status, reason, code, notes }, expected));
      } else if (name === "scramble") {
        expect(found, line).toEqual(printed);
      } else {
        expect(comparable(found, expected), line).toEqual(comparable(expected, expected));
      }
    }
  });
}

test("every released seed gives the same scrambles", async () => {
  for (const row of readFileSync(join(FIXTURES, "scrambles.tsv"), "utf8").trim().split("\n")) {
    const [line, ...expected] = row.split("\t");
    const { options } = both(`scramble ${line} --seed 2026 --count 2 --time-limit none`);
    expect(
      (await tilehop.scramble(options)).map(({ position }) => position),
      line,
    ).toEqual(expected);
  }
});

test("a seed of 64 bits stays exact, and a new seed gives its set again", async () => {
  const seed = 2n ** 64n - 1n;
  const [position] = command("scramble", "--size", "4x4", "--seed", String(seed));
  expect(await tilehop.scramble({ size: [4, 4], seed })).toEqual([{ position, distance: null, seed }]);
  const set = await tilehop.scramble("abc/de.", { count: 3, distance: [4, 6] });
  expect(set.map(({ distance }) => distance).sort()).toEqual([4, 5, 6]);
  expect(await tilehop.scramble({ goal: "abc/de.", count: 3, distance: "4..6", seed: set[0].seed })).toEqual(set);
});

test("lengths are those of plain BFS on random puzzles", async () => {
  for (const options of [
    { size: "2x4" },
    { size: "3x3", board: "torus" },
    { size: 8, board: "ring", reach: 2 },
    { size: "3x3", metric: "multi" },
    { goal: "aab/b.c/.@c" },
    { goal: "12../3...", board: "knight" },
    { goal: "1.../.2../..../...3" },
  ]) {
    for (const { position } of await tilehop.scramble({ ...options, count: 12, seed: 3 })) {
      const [fast, plain] = [
        await tilehop.solve(position, options),
        await tilehop.solve(position, { ...options, method: "bfs" }),
      ];
      expect([fast.status, fast.lower_bound], position).toEqual(["optimal", plain.lower_bound]);
      expect((await tilehop.check(position, { ...options, moves: fast.moves })).status).toBe("reached");
    }
  }
});

test("lengths on 4x4, which the vector search proves, are the command's", async () => {
  for (const { position } of await tilehop.scramble({ size: "4x4", count: 8, seed: 5 })) {
    const { status, length } = await tilehop.solve(position, { timeLimit: Infinity });
    expect([status, String(length)], position).toEqual([
      "optimal",
      ...command("solve", position, "--format", "length"),
    ]);
  }
});

test("positions, moves, graphs and weights may be JavaScript's own values", async () => {
  for (const start of [
    [1, 2, 3, 0, 4, 6, 7, 5, 8],
    [
      [1, 2, 3],
      [null, 4, 6],
      [7, 5, 8],
    ],
    Uint8Array.of(1, 2, 3, 0, 4, 6, 7, 5, 8),
  ]) {
    expect((await tilehop.solve(start)).moves).toEqual([
      [4, 3],
      [7, 4],
      [8, 7],
    ]);
  }
  for (const moves of [
    [4, 5, 8],
    [
      [4, 3],
      [7, 4],
      [8, 7],
    ],
    "LUL",
  ]) {
    expect((await tilehop.check("123.46758", null, { moves })).status).toBe("reached");
  }
  expect(await tilehop.review("12345678.", { moves: [] })).toMatchObject({ status: "reached", distances: [0] });
  expect(
    (
      await tilehop.solve(["a", ".", "."], [".", ".", "a"], {
        graph: [
          [0, 1],
          [1, 2],
        ],
        weights: { a: 7 },
      })
    ).cost,
  ).toBe(14);
  expect((await tilehop.solve("8672543.1", { count: true })).solutions).toBe("40");
  const map = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.";
  expect((await tilehop.solve({ map, scenario: "version 1\n0 m 3 2 0 1 2 1 4", agents: 1 })).length).toBe(4);
});

test("a wrong argument is refused by name", async () => {
  for (const [call, words] of [
    [() => tilehop.solve(), "give a start"],
    [() => tilehop.solve("123.", { timelimit: 1 }), "there is no option `timelimit`"],
    [() => tilehop.hint("123.", { moves: "L" }), "there is no option `moves`"],
    [() => tilehop.solve("123.", { timeLimit: NaN }), "`NaN` is no time limit"],
    [() => tilehop.solve("123.", { timeLimit: "5" }), "give a time such as"],
    [() => tilehop.solve("123.", { memory: 512 }), "give a size such as 512M"],
    [() => tilehop.solve("123.", { reach: 1.5, board: "ring" }), "`reach`: `1.5` is not a whole number"],
    [() => tilehop.solve("123.", { board: "cube" }), "`cube` is none of grid"],
    [() => tilehop.solve("123.", { graph: "a b", size: 2 }), "`graph` cannot be used with `size`"],
    [() => tilehop.solve("123.", { graphFormat: "edges" }), "`graphFormat` needs a graph"],
    [() => tilehop.solve("123.", "1.32", { goal: "123." }), "the goal is given twice"],
    [() => tilehop.solve("123.", "1.32", "ring"), "the arguments are start, goal and"],
    [() => tilehop.solve([1, 2, NaN, 3]), "item 2 of a list is NaN"],
    [() => tilehop.solve([1, 2, undefined, 3]), "item 2 of a list is undefined"],
    [() => tilehop.review("123."), "give the moves"],
    [() => tilehop.scramble({ size: "3x3", seed: 2 ** 60 }), "give it as a bigint"],
    [() => tilehop.scramble({ size: "3x3", count: 1e9 }), "one call makes up to"],
  ]) {
    await expect(call()).rejects.toMatchObject({ status: "invalid", message: expect.stringContaining(words) });
  }
});

test("progress has both bounds, and a signal ends the work with the best so far", async () => {
  const [stop, seen] = [new AbortController(), []];
  const onProgress = (progress) => seen.push(progress) && progress.upper_bound !== null && stop.abort();
  const stopped = tilehop.solve(ENDLESS, { timeLimit: Infinity, signal: stop.signal, onProgress });
  const queued = tilehop.solve("1234567.8");
  const { status, reason, length, lower_bound, moves } = await stopped;
  expect([status, reason]).toEqual(["bounded", "the work was interrupted"]);
  expect(length).toBeLessThanOrEqual(seen.at(-1).upper_bound);
  expect(lower_bound).toBeGreaterThanOrEqual(seen.at(-1).lower_bound);
  expect((await tilehop.check(ENDLESS, { moves })).status).toBe("reached");
  expect((await queued).length).toBe(1);

  const options = { timeLimit: Infinity, signal: stop.signal };
  expect((await tilehop.hint(ENDLESS, options)).next).toHaveLength(2);
  expect((await tilehop.review(ENDLESS, { ...options, moves: "LR" })).distances).toEqual([null, null, null]);
  await expect(tilehop.scramble({ ...options, size: "5x5", distance: 120 })).rejects.toMatchObject({
    status: "bounded",
  });
});

test("a scramble that is stopped keeps the positions that it has made", async () => {
  const stop = new AbortController();
  const options = { size: "4x4", distance: 40, seed: 1, timeLimit: Infinity };
  const onProgress = ({ done }) => done > 0 && stop.abort();
  const error = await tilehop.scramble({ ...options, count: 100_000, signal: stop.signal, onProgress }).catch((e) => e);
  expect(error.status).toBe("bounded");
  expect(error.results[0]).toEqual((await tilehop.scramble(options))[0]);
});

test("limits give bounded results", async () => {
  expect(await tilehop.solve(ENDLESS, { timeLimit: 0 })).toMatchObject({
    status: "bounded",
    reason: "the time limit was reached",
  });
  const result = await tilehop.solve(ENDLESS, { method: "bfs", memory: "8M", timeLimit: Infinity });
  expect(result).toMatchObject({ status: "bounded", reason: "the memory limit was reached" });
});
