import { command } from "../support/files.js";
import { expect, test } from "../support/site.js";

test("the layers and the methods are those of the command", async ({ site, page }) => {
  const ring = ["012345678", "087654321", "--board", "ring", "--reach", "2"];
  const { layers, methods, estimates } = JSON.parse(command("explain", ...ring, "--format", "json")[0]);
  const written = (count) => count.toLocaleString("en");
  await site.open();
  await site.follow("跳蚱蜢", "Learn");
  await expect(page.locator("#layers tbody td:not(.bar)")).toHaveText(layers.map(written));
  await expect(page.locator("#estimates td")).toHaveText(Object.values(estimates).map(String));
  const rows = page.locator(".scrolling tbody tr");
  await expect(rows).toHaveCount(methods.length);
  const { length, nodes, expanded, stored } = methods.find(({ method }) => method === "bfs");
  await expect(rows.first().locator("td")).toContainText([length, nodes, expanded, stored].map(written));
});

test("methods that cannot finish show their bounds", async ({ site, page }) => {
  await site.open();
  await site.follow("5x5");
  await site.shows("4 18 9");
  await site.follow("Learn");
  await expect(page.locator("#layers")).toContainText("short of the goal");
  await expect(page.locator(".scrolling tbody tr").first()).toContainText("≥");
});
