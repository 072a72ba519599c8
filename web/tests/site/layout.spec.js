// The board view and the player, on the site and on the page that the command exports.
import { pathToFileURL } from "node:url";

import { command } from "../support/files.js";
import { expect, grid, test } from "../support/site.js";

/** The height in CSS pixels of the type in which the tokens' numbers are drawn. */
function typeSize(page) {
  return page
    .locator("#board .token text")
    .first()
    .evaluate((text) => text.getAttribute("font-size") * text.getScreenCTM().a);
}

const places = {
  async site({ site }, start) {
    await site.open("solve", grid(start));
    await site.press("Solve");
  },
  async "exported page"({ page }, start) {
    const file = test.info().outputPath("page.html");
    command("solve", start, "--export", file);
    await page.goto(pathToFileURL(file).href);
  },
};

for (const [name, open] of Object.entries(places)) {
  test(`${name}: a 20x20 can be read in any window, and its buttons stay in sight`, async ({
    site,
    page,
    viewport,
  }) => {
    const [start] = command("scramble", "--size", "20x20", "--distance", "6", "--seed", "1");
    await open({ site, page }, start.replace(/\b0\b/, "."));
    await expect(site.count).toHaveText("0 of 6");
    const first = await typeSize(page);
    for (const [width, height, zoom] of [
      [viewport.width, viewport.height, 1],
      [Math.round(viewport.width / 1.25), Math.round(viewport.height / 1.25), 1.25],
      [667, 375],
      [844, 330],
    ]) {
      await page.setViewportSize({ width, height });
      await site.keys("Home");
      expect(await typeSize(page)).toBeGreaterThan(10);
      if (zoom) expect(zoom * (await typeSize(page))).toBeGreaterThan(0.99 * first);
      for (const id of ["#first", "#back", "#play", "#forward", "#last"])
        await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      // The board has scrolled to the token that moves.
      await page.locator(".stage").scrollIntoViewIfNeeded();
      await expect(page.locator("#halo")).toBeInViewport();
    }
  });

  test(`${name}: the goal's label is in sight, and a reload keeps the move`, async ({ site, page }) => {
    await open({ site, page }, "8 6 7/2 5 4/3 . 1");
    await expect(page.locator("#goal figcaption")).toBeInViewport({ ratio: 1 });
    await site.press("Step forward", "Step forward");
    await expect(site.count).toHaveText(/^2 of/);
    await page.reload();
    await expect(site.count).toHaveText(/^2 of/);
    await site.press("Step back");
    await site.keys("Space");
    await expect(site.button("Pause")).toBeVisible();
  });
}

test("exported page: the caption says which of several alike tokens moves", async ({ site, page }) => {
  const file = test.info().outputPath("page.html");
  command("solve", "AA/A.", "A./AA", "--export", file);
  await page.goto(pathToFileURL(file).href);
  await expect(site.next).toHaveText("Next: A at row 1 column 2, down");
});
