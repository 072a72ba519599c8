import { AxeBuilder } from "@axe-core/playwright";

import { expect, grid, test } from "../support/site.js";

const NEAR = grid("1 2 3/4 5 6/. 7 8");
/** Each screen, with something that shows once it is complete. */
const SCREENS = [
  ["solve", NEAR, "#board"],
  ["solve", { ...NEAR, moves: "LL" }, "h1.proven"],
  ["play", { ...NEAR, moves: "D" }, "#advice"],
  ["review", { ...NEAR, moves: "DULL" }, "#marks"],
  ["learn", NEAR, "#methods"],
  ["edit", grid("1 2 3/4 5 5/7 ? ?"), ".fault"],
  ["edit", grid("2 1 3/4 5 6/7 8 ."), "details"],
  ["solve", { board: "grid" }, ".notice"],
];

for (const [colorScheme, locale, paper] of [
  ["light", "en-GB", "rgb(255, 255, 255)"],
  ["dark", "zh-CN", "rgb(20, 23, 29)"],
]) {
  test.describe(`${colorScheme}, ${locale}`, () => {
    test.use({ colorScheme, locale });

    test("every screen fits its width and passes axe", async ({ site, page, viewport }) => {
      for (const [screen, fields, last] of SCREENS) {
        await site.open(screen, fields);
        await expect(page.locator(last).first()).toBeVisible();
        await expect(page.locator("body")).toHaveCSS("background-color", paper);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
        const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
        expect(violations.map(({ id, nodes }) => `${screen}: ${id} ${nodes[0].html}`)).toEqual([]);
      }
    });
  });
}

test("the language is switched in place, and kept", async ({ site, page }) => {
  await site.open();
  await site.press("Solve", "Step forward", "中文");
  await expect(site.heading).toHaveText("22 步，已证明最短");
  await expect(site.count).toHaveText("1 / 22");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await page.reload();
  await expect(site.next).toHaveText(/^下一步：\d 向.$/);
  await site.press("English");
  await expect(site.count).toHaveText("1 of 22");
});

test("a screen reader is told the position, and the focus is not lost", async ({ site, page }) => {
  await site.open("solve", NEAR);
  await expect(page.getByRole("img", { name: "Goal: 1, 2, 3; 4, 5, 6; 7, 8, blank" })).toBeVisible();
  await site.button("Solve").focus();
  await site.keys("Enter");
  await expect(site.button("Play")).toBeFocused();
  await site.keys("ArrowRight");
  await expect(page.getByRole("img", { name: "The board: 1, 2, 3; 4, 5, 6; 7, blank, 8" })).toBeVisible();
  await expect(page.locator("#caption")).toHaveAttribute("aria-live", "polite");
  await site.keys("Tab", "Space");
  await expect(site.count).toHaveText("2 of 2");
});

for (const [reducedMotion, place] of [
  ["reduce", "translate(0 120)"],
  ["no-preference", "translate(60 120)"],
]) {
  test(`with motion ${reducedMotion}, a token is first drawn at ${place}`, async ({ site, page }) => {
    await page.emulateMedia({ reducedMotion });
    await site.open("solve", { ...NEAR, moves: "LL" });
    await expect(site.heading).toHaveText("2 moves, proven shortest");
    const drawnAt = await page.evaluate(() => {
      const now = performance.now();
      performance.now = () => now;
      document.querySelector("#forward").click();
      return document.querySelector('#board .token[data-cell="6"]').getAttribute("transform");
    });
    expect(drawnAt).toBe(place);
  });
}
