import { expect, grid, Site, test } from "../support/site.js";

const NEAR = grid("1 2 3/4 5 6/. 7 8");

test("reload, Back and a shared link keep the move", async ({ site, page, context }) => {
  await site.open();
  await site.follow("Knights");
  await site.shows("W . W");
  await site.press("Solve", "Step forward", "Step forward", "Step forward");
  await expect(site.count).toHaveText("3 of 16");
  const [caption, link] = [await site.next.textContent(), page.url()];
  const isInPlace = async ({ heading, count, next }) => {
    await expect(heading).toHaveText("16 moves, proven shortest");
    await expect(count).toHaveText("3 of 16");
    await expect(next).toHaveText(caption);
  };
  await page.reload();
  await isInPlace(site);
  await site.follow("Frogs");
  await site.shows("W W W");
  await page.goBack();
  await isInPlace(site);
  const other = await context.newPage();
  await other.goto(link);
  await isInPlace(new Site(other));
});

test("a game and a half-entered puzzle survive a reload", async ({ site, page }) => {
  await site.open("play", NEAR);
  await site.tap(3, 4);
  await expect(site.heading).toHaveText("2 moves");
  await page.reload();
  await site.shows("1 2 3/5 . 6/4 7 8");
  await site.follow("Enter your own");
  await site.press("9", "Blank");
  await site.shows("9 . ? ?");
  await page.reload();
  await site.shows("9 . ? ?");
});

test("more steps than a browser allows changes of the address end in the right one", async ({ site, page }) => {
  await site.open();
  await site.press("Solve", "Step forward");
  for (let round = 0; round < 120; round++) await site.keys("ArrowRight", "ArrowLeft");
  await site.keys("End");
  await expect(page).toHaveURL(/&move=22$/);
});

test("the addresses of this release open", async ({ site, page }) => {
  await page.goto(
    `${site.url}#solve?board=grid&size=2x3&metric=multi&start=1+2+3/.+4+5&goal=1+2+3/4+5+.&moves=LL&move=1`,
  );
  await expect(site.heading).toHaveText("1 slide (2 single moves), proven shortest");
  await expect(site.count).toHaveText("1 of 1");
  await page.goto(`${site.url}#play?graph=a+b%0Ab+c%0Ac+d&start=x+.+.+@&goal=?+?+x+@&moves=0-1&move=0`);
  await site.shows(". x . .");
  for (const graph of ["graph { a -- b [weight=5]; b -- c }", "ant bee\nbee Bee"]) {
    await site.open("play", { graph, start: "x . .", goal: "? ? x", moves: "0-1", move: 0 });
    await site.shows(". x .");
  }
});

test("moves in an address are never taken for shortest", async ({ site }) => {
  await site.open("solve", { ...NEAR, moves: "DULL" });
  await expect(site.heading).toHaveText("4 moves, not proven shortest");
  await site.press("Show a shorter one (2)");
  await expect(site.heading).toHaveText("2 moves, proven shortest");
});

test("a damaged address gets a message", async ({ site, page }) => {
  const { goal, ...cut } = NEAR;
  for (const [screen, fields, words] of [
    ["solve", cut, "“goal” is missing or wrong"],
    ["slove", NEAR, "“slove”"],
    ["solve", { ...NEAR, board: "cube" }, "“board”"],
    ["solve", { ...NEAR, size: "3" }, "“size”"],
    ["solve", { ...NEAR, metrik: "multi" }, "“metrik”"],
    ["solve", { ...NEAR, goal: goal.slice(0, -4) }, "the goal: it has 7 cells, but the board has 9"],
    ["solve", { ...NEAR, size: "9999x9999" }, "does not hold a puzzle"],
    ["solve", { ...NEAR, start: "1 2 3/4 5 6/. 7 8,9" }, "does not hold a puzzle"],
    ["solve", { ...NEAR, moves: "L" }, "“moves”"],
    ["play", { ...NEAR, moves: "LLL" }, "“moves”"],
    ["solve", { ...NEAR, moves: "LL", move: "3" }, "“move”"],
  ]) {
    await site.open(screen, fields);
    await expect(site.alert).toContainText("This address is damaged");
    await expect(site.alert).toContainText(words);
    await site.touch(site.alert.getByRole("button"));
    await expect(page.locator("#board")).toBeVisible();
  }
});
