// The site in Chromium, as a visitor meets it. Run scripts/web first. Arguments name the suites; the default is all.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { scramble } from "../../target/npm/node.js";
import { launchOptions } from "../tests/support/chromium.js";
import { serve, TARGET } from "../tests/support/files.js";

const CONTEST_VISITS = 21;
/** No visitor taps sooner. Until then the browser is still busy starting the tab. */
const REACTION_MILLISECONDS = 500;
/** "Search on" has no limit of its own. By this time a 5x5 has built all the tables that fit. */
const LONG_SEARCH_MILLISECONDS = 60_000;

const server = await serve(join(TARGET, "web"));
const browser = await chromium.launch(launchOptions());

function published(file) {
  assert(process.env.TILEHOP_SHARED, "TILEHOP_SHARED must name the folder of published boards");
  const [, ...lines] = readFileSync(join(process.env.TILEHOP_SHARED, "data", file), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => line.split("\t")).map(([, start, goal, optimal]) => ({ start, goal, optimal: +optimal }));
}

function address(screen, { start, goal }, more = {}) {
  const [side, dotted] = [start.split("/").length, (text) => text.replace(/\b0\b/, ".")];
  const fields = { board: "grid", size: `${side}x${side}`, start: dotted(start), goal: dotted(goal), ...more };
  return `${server.url}/#${screen}?${new URLSearchParams(fields)}`;
}

/** Presses Solve, and gives the verdict and the milliseconds until it was on the page. */
async function solve(page) {
  const button = await page.getByRole("button", { name: "Solve" }).elementHandle();
  await page.waitForTimeout(REACTION_MILLISECONDS);
  return button.evaluate((button) => {
    const began = performance.now();
    button.click();
    return new Promise((resolve) => {
      new MutationObserver(() => {
        const verdict = document.querySelector("h1").textContent;
        if (verdict.includes("shortest")) resolve({ verdict, time: performance.now() - began });
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  });
}

/** Solves a puzzle with no cache, no compiled code and no tables. `load` is the time until Solve could be pressed. */
async function firstVisit(url) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const note = () => document.querySelector("h1") && (window.readyAt ??= performance.now());
    new MutationObserver(note).observe(document, { subtree: true, childList: true });
  });
  await page.goto(url);
  const solved = { ...(await solve(page)), load: await page.evaluate(() => window.readyAt) };
  await page.close();
  return solved;
}

function spread(values, unit, digits = 0) {
  const sorted = values.toSorted((a, b) => a - b);
  const figures = {
    median: sorted[sorted.length >> 1],
    mean: sorted.reduce((a, b) => a + b) / sorted.length,
    most: sorted.at(-1),
  };
  return Object.entries(figures)
    .map(([name, value]) => `${name} ${value.toFixed(digits)}${unit}`)
    .join(", ");
}

/** The most that any page's process has had resident, in MB. It reads /proc, so it needs Linux. */
async function peakMemory() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] * 1024) / 1e6;
  return Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak)));
}

const suites = {
  size() {
    const entries = readdirSync(join(TARGET, "web"), { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    const total = (compress) => files.reduce((sum, file) => sum + compress(file).length, 0);
    console.log(`size: ${total((file) => file)} bytes; gzip ${total(gzipSync)}; Brotli ${total(brotliCompressSync)}`);
  },

  async contest() {
    const ring = { board: "ring", size: 9, reach: 2, start: ". 1 2 3 4 5 6 7 8", goal: ". 8 7 6 5 4 3 2 1" };
    for (const [name, url, moves] of [
      ["九宫重排", server.url, 22],
      ["跳蚱蜢", `${server.url}/#solve?${new URLSearchParams(ring)}`, 20],
    ]) {
      const visits = [];
      while (visits.length < CONTEST_VISITS) visits.push(await firstVisit(url));
      for (const { verdict } of visits) assert.equal(verdict, `${moves} moves, proven shortest`);
      const [times, loads] = ["time", "load"].map((key) =>
        spread(
          visits.map((visit) => visit[key]),
          " ms",
        ),
      );
      console.log(`contest: ${name}: ${times}; loading: ${loads}`);
    }
  },

  async four() {
    const times = [];
    for (const board of published("korf100.tsv")) {
      const { verdict, time } = await firstVisit(address("solve", board));
      assert.equal(verdict, `${board.optimal} moves, proven shortest`);
      times.push(time / 1000);
    }
    console.log(
      `four: ${spread(times, " s", 2)}; ${times.filter((time) => time > 2).length} of ${times.length} over 2 s`,
    );
  },

  async five() {
    const [excesses, times] = [[], []];
    for (const board of published("korf-felner-24.tsv")) {
      const { verdict, time } = await firstVisit(address("solve", board));
      const moves = parseInt(verdict);
      assert(verdict.includes("not proven") ? moves >= board.optimal : moves === board.optimal);
      excesses.push(100 * (moves / board.optimal - 1));
      times.push(time / 1000);
    }
    const over = `${excesses.filter((excess) => excess > 3).length} of ${times.length} over 3%`;
    console.log(`five: above the shortest by ${spread(excesses, "%", 1)}; ${over}; ${spread(times, " s", 2)}`);
  },

  async memory() {
    const [[four], [, five]] = [published("korf100.tsv"), published("korf-felner-24.tsv")];
    const random = async (side) => {
      const [[{ position: start }], [{ position: goal }]] = await Promise.all(
        [{}, { distance: 0 }].map((options) => scramble({ size: [side, side], seed: 1, ...options })),
      );
      return { start, goal };
    };
    const searchOn = async (page) => {
      await solve(page);
      const button = page.getByRole("button", { name: "Search on" });
      if (await button.isVisible()) await button.click();
      await page
        .locator("h1.proven")
        .waitFor({ timeout: LONG_SEARCH_MILLISECONDS })
        .catch(() => undefined);
    };
    const jobs = [
      ["a 4x4", address("solve", four), solve],
      ["a 5x5 for a minute", address("solve", five), searchOn],
      ["Learn on 4x4", address("learn", four), (page) => page.locator("#methods").waitFor()],
      ["a multi-tile 4x4", address("solve", four, { metric: "multi" }), searchOn],
      ["a 20x20 for a minute", address("solve", await random(20)), searchOn],
      ["a 50x50 for a minute", address("solve", await random(50)), searchOn],
    ];
    for (const [tab, inTurn] of Object.entries({ "one tab": jobs, "a new tab": jobs.slice(-1) })) {
      const page = await browser.newPage();
      for (const [name, url, work] of inTurn) {
        await page.goto(url);
        await work(page);
        console.log(
          `memory: ${tab}, after ${name}: ${await peakMemory()} MB; ${await page.locator("h1").textContent()}`,
        );
      }
      await page.close();
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites)) {
  assert(Object.hasOwn(suites, name), `the suites are ${Object.keys(suites).join(", ")}`);
  await suites[name]();
}
await browser.close();
server.close();
