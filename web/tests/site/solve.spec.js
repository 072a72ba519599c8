import { expect, grid, test } from "../support/site.js";

test("it opens on a puzzle that is ready, and replays its solution", async ({ site }) => {
  await site.open();
  await expect(site.heading).toHaveText("Ready to solve");
  await site.shows("1 3 5/2 4 6/7 8 .");
  await site.press("Solve");
  await expect(site.heading).toHaveText("22 moves, proven shortest");
  await site.press("Step forward", "Step forward", "Step back");
  await expect(site.count).toHaveText("1 of 22");
  await site.page.getByLabel("Speed").selectOption("4");
  await site.press("Play");
  await expect(site.next).toHaveText("Goal reached");
  await site.shows("4 6 7/5 8 1/2 3 .");
});

for (const [preset, moves, goal] of [
  ["跳蚱蜢", 20, ". 8 7 6 5 4 3 2 1"],
  ["15-puzzle", 55, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."],
  ["Frogs", 15, "B B B . W W W"],
  ["Knights", 16, "B . B/. . ./W . W"],
]) {
  test(`${preset} is one tap away`, async ({ site }) => {
    await site.open();
    await site.follow(preset);
    await site.shows(goal, "#goal svg");
    await site.prove();
    await expect(site.heading).toHaveText(`${moves} moves, proven shortest`);
    await site.press("To the end");
    await site.shows(goal);
  });
}

test("a 5x5 shows both bounds, and Stop gives the best so far", async ({ site, page }) => {
  await site.open();
  await site.follow("5x5");
  await expect(page.getByText("5x5 grid")).toBeVisible();
  await site.press("Solve");
  await expect(site.heading).toHaveText(/^\d+ moves, not proven shortest$/);
  const moves = parseInt(await site.heading.textContent());
  const [, bound] = /at least (\d+)/.exec(await page.locator(".summary").textContent());
  expect(Number(bound)).toBeLessThan(moves);

  // This search has no time limit, so only Stop can end it. The replay goes on meanwhile.
  await site.press("Search on", "Step forward");
  await expect(site.count).toHaveText(`1 of ${moves}`);
  for (const id of ["#lower", "#upper"]) await expect(page.locator(id)).toHaveText(/^\d+$/);
  await site.press("Stop");
  await expect(site.button("Stop")).toBeHidden();
  await expect(site.count).toHaveText(`1 of ${moves}`);
});

test("leaving a search frees the solver for the next puzzle", async ({ site }) => {
  await site.open();
  await site.follow("5x5");
  await site.shows("4 18 9");
  await site.press("Solve", "Search on");
  await site.follow("Frogs");
  await site.shows("W W W");
  await site.press("Solve");
  await expect(site.heading).toHaveText("15 moves, proven shortest");
});

test("multi-tile moves are proven in their own metric", async ({ site }) => {
  await site.open("solve", grid(". 2 3/1 5 6/4 7 8"));
  await site.press("Solve");
  await expect(site.heading).toHaveText("4 moves, proven shortest");
  await site.press("Multi-tile");
  await expect(site.heading).toHaveText("2 slides (4 single moves), proven shortest");
  await expect(site.next).toHaveText("Next: 4 up, 2 tokens");
  await site.press("Step forward");
  await site.shows("1 2 3/4 5 6/. 7 8");
  await site.press("Single");
  await expect(site.count).toHaveText("0 of 4");
  await site.press("Multi-tile");
  await expect(site.count).toHaveText("1 of 2");
});

test("the caption says which of several alike tokens moves", async ({ site }) => {
  await site.open("solve", { board: "line", size: "3", start: "A A .", goal: "A . A" });
  await site.press("Solve");
  await expect(site.next).toHaveText("Next: A from cell 1 to cell 2");
});

test("Space plays after a button was clicked", async ({ site }) => {
  await site.open();
  await site.press("Solve", "Step forward");
  await site.keys("Space");
  await expect(site.button("Pause")).toBeVisible();
  await site.keys("Space");
  await expect(site.button("Play")).toBeVisible();
});

test("it needs no network once it is loaded", async ({ site, context }) => {
  await site.open();
  const requests = [];
  context.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await context.setOffline(true);
  await site.follow("5x5");
  await site.shows("4 18 9");
  await site.press("Solve", "Search on", "Stop");
  await site.follow("Frogs", "Learn");
  await expect(site.page.locator("#methods")).toBeVisible();
  expect(requests).toEqual([]);
});
