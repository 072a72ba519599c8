import { expect, grid, test } from "../support/site.js";

const NEAR = grid("1 2 3/4 5 6/. 7 8");

test("taps and keys move tokens, and the end brings a review", async ({ site }) => {
  await site.open("play", NEAR);
  await site.tap(1, 3);
  await site.shows("1 2 3/. 5 6/4 7 8");
  await site.keys("ArrowRight", "ArrowUp", "ArrowLeft", "z");
  await expect(site.heading).toHaveText("2 moves");
  await site.shows("1 2 3/4 5 6/. 7 8");
  await site.tap(8);
  await expect(site.heading).toHaveText("4 moves, 1 wasted");
  await expect(site.page.getByText("The shortest has 2.")).toBeVisible();
  await expect(site.next).toHaveText("Wasted: 4 down");
  await expect(site.count).toHaveText("0 of 4, distance 2");
  await site.press("Show the best found");
  await expect(site.heading).toHaveText("2 moves, proven shortest");
  await site.page.goBack();
  await site.page.goBack();
  await expect(site.heading).toHaveText("Solved in 4 moves");
});

test("a game outlasts a look at another tab, and is solved from where it stands", async ({ site }) => {
  await site.open("play", NEAR);
  await site.tap(3);
  await site.follow("Solve", "Play");
  await site.shows("1 2 3/. 5 6/4 7 8");
  await site.press("Solve from here");
  await expect(site.heading).toHaveText("3 moves, proven shortest");
  await expect(site.button("Play")).toBeFocused();
});

test("undo and restart take moves back", async ({ site }) => {
  await site.open("play", NEAR);
  await site.tap(0, 1);
  await site.shows("2 . 3/1 5 6/4 7 8");
  await site.press("Undo");
  await site.shows(". 2 3/1 5 6/4 7 8");
  await site.press("Restart");
  await site.shows(NEAR.start);
});

test("hints solve a scramble in as many moves as its distance", async ({ site, page }) => {
  await site.open();
  await site.follow("15-puzzle", "Play");
  await page.getByLabel("Distance").fill("7");
  const before = page.url();
  await site.press("Scramble");
  await expect(page).not.toHaveURL(before);
  for (let left = 7; left > 0; left--) {
    await site.press("Hint");
    await expect(site.advice).toContainText(`${left} to go, proven shortest`);
    await expect(page.locator("#hint")).toHaveAttribute("visibility", "visible");
    const [, label] = /Hint: (\d+)/.exec(await site.advice.textContent());
    await site.touch(page.getByRole("button", { name: new RegExp(`^${label}, row`) }));
  }
  await expect(site.heading).toHaveText("7 moves, proven shortest");
});

test("a distance that no position has is refused in words", async ({ site, page }) => {
  await site.open("play", NEAR);
  await page.getByLabel("Distance").fill("32");
  await site.press("Scramble");
  await expect(site.alert).toContainText("no position is 32 moves from this goal");
  await site.shows(NEAR.start);
});

test("a token with two blanks to go to asks which", async ({ site }) => {
  await site.open();
  await site.follow("Knights", "Play");
  await site.shows("W . W");
  await site.tap(0);
  await expect(site.advice).toHaveText("Now tap the blank that it goes to.");
  await site.tap(7);
  await site.shows(". . W/. . ./B W B");
  await site.press("Review");
  await site.press("To the end");
  await expect(site.next).toHaveText("Not the goal");
  await site.press("Play on");
  await site.shows(". . W/. . ./B W B");
});

test("a ring is played by keyboard alone", async ({ site, page }) => {
  await site.open("play", { board: "ring", size: "5", reach: "2", start: "1 2 3 . 4", goal: "1 2 . 3 4" });
  const three = page.getByRole("button", { name: "3, cell 2" });
  while (!(await three.evaluate((button) => button === document.activeElement))) await site.keys("Tab");
  await site.keys("Enter");
  await expect(site.heading).toHaveText("1 move, proven shortest");
});
