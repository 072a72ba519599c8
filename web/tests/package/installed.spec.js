// The packed tarball, as a user installs it in an empty folder.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { expect, test } from "@playwright/test";
import { build } from "vite";

import { command, ROOT, serve, TARGET } from "../support/files.js";

test.describe.configure({ mode: "default" });

const CONTEST = `
  const first = await solve("13524678.", "46758123.", { timeLimit: 5 });
  const second = await solve("012345678", "087654321", { board: "ring", reach: 2 });`;
let folder;

const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } }).trim();
const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "tilehop-"));
  write({ "package.json": '{"type": "module"}' });
  run("npm", "install", "--offline", "--silent", run("npm", "pack", "--silent", join(TARGET, "npm")));
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("Node gives 22 and 20 and the command's scrambles, and then exits", () => {
  const script = `import { solve, scramble } from "tilehop"; ${CONTEST}
    console.log(first.length + " " + second.length);
    for (const row of await scramble({ size: "4x4", seed: 7, count: 3, distance: 20 })) console.log(JSON.stringify(row));`;
  const scrambles = command(..."scramble --size 4x4 --seed 7 --count 3 --distance 20 --format json".split(" "));
  const [lengths, ...rows] = run(process.execPath, "--input-type=module", "--eval", script).split("\n");
  expect([lengths, ...rows.map((row) => JSON.parse(row))]).toEqual([
    "22 20",
    ...scrambles.map((row) => JSON.parse(row)),
  ]);
});

test("its version is the crates'", () => {
  const { version } = JSON.parse(readFileSync(join(folder, "node_modules/tilehop/package.json"), "utf8"));
  expect(readFileSync(join(ROOT, "Cargo.toml"), "utf8")).toContain(`\nversion = "${version}"\n`);
});

test("the manual's examples run, and their types are right", () => {
  const pages = ["docs/javascript.md", "web/package/README.md"].map((page) => readFileSync(join(ROOT, page), "utf8"));
  const examples = pages.flatMap((page) => [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code));
  expect(examples.length).toBeGreaterThan(2);
  const wrong = `import { solve } from "tilehop";\n// @ts-expect-error\nawait solve("123.", { board: "cube" });`;
  const files = Object.fromEntries([...examples, wrong].map((code, at) => [`example${at}.js`, code]));
  write(files);
  const flags = "--strict --checkJs --noEmit --module nodenext --target es2022".split(" ");
  expect(run(join(ROOT, "web/node_modules/.bin/tsc"), ...flags, ...Object.keys(files))).toBe("");
  for (const code of examples) {
    // A line that prints has what it prints in a comment.
    const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, words]) => words);
    expect(run(process.execPath, "--input-type=module", "--eval", code)).toBe(said.join("\n"));
  }
});

test("a page works without a bundler, and with one inside a worker", async ({ page }) => {
  write({
    "plain.html": `<script type="module">
      import { solve } from "./node_modules/tilehop/browser.js"; ${CONTEST}
      document.title = first.length + " " + second.length;</script>`,
    "index.html": `<script type="module">
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => (document.title = data);</script>`,
    "worker.js": `import { solve } from "tilehop";
      (async () => { ${CONTEST} postMessage(first.length + " " + second.length); })();`,
  });
  await build({ root: folder, base: "./", logLevel: "error", configFile: false });
  const server = await serve(folder);
  for (const path of ["plain.html", "dist/"]) {
    await page.goto(`${server.url}/${path}`);
    await expect(page).toHaveTitle("22 20");
  }
  server.close();
});

test.describe("with a bundler", () => {
  const cleanups = [];
  test.afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));
  test.beforeAll(() =>
    write({
      "main.js": `import { solve } from "tilehop";
        (async () => { ${CONTEST} document.title = first.length + " " + second.length; })();`,
      "main.html": `<script type="module" src="./main.js"></script>`,
    }),
  );

  async function served(path) {
    const server = await serve(folder);
    cleanups.push(server.close);
    return `${server.url}/${path}`;
  }

  function withPage(out) {
    copyFileSync(join(folder, "main.html"), join(folder, out, "main.html"));
    return served(`${out}/main.html`);
  }

  // What each needs is what the package's README says.
  const bundlers = {
    async esbuild() {
      const [, flags] = /`(--format=esm .*?)`/.exec(readFileSync(join(ROOT, "web/package/README.md"), "utf8"));
      const own = "main.js --bundle --outdir=esbuild --log-level=error";
      run(join(ROOT, "web/node_modules/.bin/esbuild"), ...`${own} ${flags}`.split(" "));
      return withPage("esbuild");
    },
    async webpack() {
      const { default: webpack } = await import("webpack");
      const output = { path: join(folder, "webpack") };
      const stats = await promisify(webpack)({ mode: "production", context: folder, entry: "./main.js", output });
      expect(stats.toJson().errors).toEqual([]);
      return withPage("webpack");
    },
  };
  for (const [name, needed] of [
    ["vite", {}],
    ["vite7", { optimizeDeps: { exclude: ["tilehop"] } }],
  ]) {
    const config = () => ({ root: folder, base: "./", logLevel: "error", configFile: false, ...needed });
    bundlers[`${name} dev`] = async () => {
      const options = { cacheDir: join(folder, `node_modules/.${name}`), server: { host: "127.0.0.1", port: 0 } };
      const server = await (await import(name)).createServer({ ...config(), ...options });
      cleanups.push(() => server.close());
      return `${(await server.listen()).resolvedUrls.local[0]}main.html`;
    };
    bundlers[`${name} build`] = async () => {
      const options = { outDir: name, rollupOptions: { input: join(folder, "main.html") } };
      await (await import(name)).build({ ...config(), build: options });
      return served(`${name}/main.html`);
    };
  }

  for (const [name, bundle] of Object.entries(bundlers)) {
    test(`${name} gives 22 and 20`, async ({ page }) => {
      await page.goto(await bundle());
      await expect(page).toHaveTitle("22 20");
    });
  }
});
