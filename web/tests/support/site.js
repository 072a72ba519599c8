import { test as base, expect } from "@playwright/test";

import { serve, TARGET } from "./files.js";

export { expect };

/** What a user does on the site, and sees there. */
export class Site {
  constructor(page, url, isMobile) {
    Object.assign(this, { page, url, isMobile });
    this.heading = page.locator("h1");
    this.alert = page.getByRole("alert");
    [this.next, this.count, this.advice] = ["#next", "#count", "#advice"].map((id) => page.locator(id));
  }

  /** Opens the first page, or a screen with the fields of an address. */
  async open(screen, fields) {
    await this.page.goto(this.url + (screen ? `#${screen}?${new URLSearchParams(fields)}` : ""));
    await expect(this.heading.or(this.alert).first()).toBeVisible();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  touch(locator) {
    return this.isMobile ? locator.tap() : locator.click();
  }

  async press(...names) {
    for (const name of names) await this.touch(this.button(name));
  }

  async follow(...names) {
    for (const name of names) await this.touch(this.page.getByRole("link", { name, exact: true }));
  }

  cell(number) {
    return this.page.locator(`.cells [data-cell="${number}"]`);
  }

  async tap(...cells) {
    for (const cell of cells) await this.touch(this.cell(cell));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Solves the puzzle and waits for the proof, however slow the machine is. */
  async prove() {
    await this.press("Solve");
    await expect(this.heading).toContainText("shortest");
    if (await this.button("Search on").isVisible()) await this.press("Search on");
  }

  async paste(text) {
    await this.page.getByLabel(/Type or paste/).fill(text);
    await this.press("Read");
  }

  /** Expects the tokens that are drawn in a picture, by cell, with a dot for none. */
  async shows(position, picture = "#board") {
    const cells = position.split(/[ /]/);
    const drawn = () =>
      this.page.locator(picture).evaluate((svg, length) => {
        const label = (cell) => svg.querySelector(`.token[data-cell="${cell}"]`)?.textContent ?? ".";
        return Array.from({ length }, (_, cell) => label(cell));
      }, cells.length);
    await expect.poll(drawn).toEqual(cells);
  }
}

/** The fields of an address for a grid, whose goal is the usual one unless it is given. */
export function grid(start, goal) {
  const rows = start.split("/").map((row) => row.split(" "));
  const [columns, cells] = [rows[0].length, rows.flat().length];
  const usual = Array.from({ length: cells }, (_, cell) => (cell + 1 < cells ? cell + 1 : "."));
  return { board: "grid", size: `${rows.length}x${columns}`, start, goal: goal ?? usual.join(" ") };
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve(TARGET);
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],
  /** Every test also fails on an error in the page, and on any request to another server. */
  site: async ({ page, context, server, isMobile }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      // Chromium logs the revoked address that cancels a call.
      if (message.type() === "error" && !message.location().url.startsWith("blob:")) faults.push(message.text());
    });
    context.on(
      "request",
      (request) =>
        request.url().includes(server.url) || request.url().startsWith("file:") || faults.push(request.url()),
    );
    await use(new Site(page, `${server.url}/web/`, isMobile));
    expect(faults).toEqual([]);
  },
});
