// The package in Chromium, where things go wrong.
import { launchOptions } from "../support/chromium.js";
import { expect, test } from "../support/site.js";

const ENDLESS = "4 18 9 6 14/13 1 12 8 17/11 5 19 23 22/15 3 20 16 7/0 24 21 2 10";
const WASM_PAGE_BYTES = 1 << 16;

async function load(page, server) {
  await page.goto(`${server.url}/npm/browser.js`);
  await page.evaluate(async () => (window.tilehop = await import("/npm/browser.js")));
}

for (const megabytes of [12, 40]) {
  test(`a device with ${megabytes} MiB gives bounded results, and goes on working`, async ({ playwright, server }) => {
    const flag = `--js-flags=--wasm-max-mem-pages=${(megabytes << 20) / WASM_PAGE_BYTES}`;
    const browser = await playwright.chromium.launch(launchOptions(flag));
    const page = await browser.newPage();
    await load(page, server);
    const solve = (...values) => page.evaluate((values) => window.tilehop.solve(...values), values);
    for (const method of ["bfs", "astar", "bidirectional"]) {
      const result = await solve(ENDLESS, { method, timeLimit: "none" });
      expect(result, method).toMatchObject({ status: "bounded", reason: "the memory limit was reached" });
    }
    expect(await solve(ENDLESS, { timeLimit: 3 })).toMatchObject({ status: "bounded", length: expect.any(Number) });
    expect(await solve("13524678.", "46758123.")).toMatchObject({ status: "optimal", length: 22 });
    await browser.close();
  });
}

test("an allocation that the library cannot do without is an error, and the next call works", async ({
  playwright,
  server,
}) => {
  const browser = await playwright.chromium.launch(launchOptions("--js-flags=--wasm-max-mem-pages=192"));
  const page = await browser.newPage();
  await load(page, server);
  const status = await page.evaluate(() =>
    window.tilehop.solve("1 ".repeat(8e6)).catch((error) => `${error.status}: ${error.message}`),
  );
  expect(status).toBe("bounded: the memory limit was reached");
  expect(await page.evaluate(() => window.tilehop.solve("13524678.", "46758123."))).toMatchObject({ length: 22 });
  await browser.close();
});

test("a module that cannot be loaded is an error, and is loaded again by the next call", async ({
  page,
  context,
  server,
}) => {
  await context.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await load(page, server);
  const solve = () => page.evaluate(() => window.tilehop.solve("1234567.8").then(({ length }) => length, String));
  expect(await solve()).toMatch(/cannot load .*wasm: status 503/);
  expect(await solve()).toBe(1);
});

test("a policy that would make every signal look aborted is named", async ({ page, context, server }) => {
  await context.route("**/browser-worker.js", async (route) => {
    const headers = { "Content-Type": "text/javascript", "Content-Security-Policy": "connect-src 'self'" };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await load(page, server);
  const solve = (start) => window.tilehop.solve(start, { signal: new AbortController().signal }).catch(String);
  expect(await page.evaluate(solve, ENDLESS)).toContain("`blob:` in the connect-src");
});
