import { expect, SMALL, test } from "./support/fixtures.js";
import { meter } from "./support/meter.js";

/** @param {{ paths: string[], bytes: number }} traffic */
function expectWithinBudget({ paths, bytes }) {
  // On a slow machine the page may have polled or reconnected by now.
  const requests = paths.filter(
    (path, i) => !/^\/(api|ws)\//.test(path) || paths.indexOf(path) === i,
  );
  expect(requests).toContainEqual(expect.stringMatching(/main\.js$/));
  expect(requests.length, requests.join(" ")).toBeLessThanOrEqual(8);
  expect(bytes).toBeLessThanOrEqual(90_000);
}

test("a cold lobby takes at most 8 requests and 90 KB", async ({ server, friend, visitor }) => {
  await friend(SMALL);
  const [ada, traffic] = [await visitor(), await meter(server.port)];
  await ada.page.goto(traffic.url);
  await expect(ada.page.getByRole("listitem")).toContainText("den");
  expectWithinBudget(traffic);
});

test("a cold link takes as little up to the board, and a reload fetches no file again", async ({
  server,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const traffic = await meter(server.port);
  const ada = await (await visitor()).enter(`${traffic.url}/r/den`, "ada");
  expectWithinBudget(traffic);
  const cold = traffic.paths.length;
  await ada.page.reload();
  await expect(ada.board).toBeFocused();
  expect(traffic.paths.slice(cold).filter((path) => /\.(js|css)$/.test(path))).toEqual([]);
});

for (const feature of [
  "Array.prototype.toSorted",
  "CanvasRenderingContext2D.prototype.roundRect",
  "Element.prototype.ariaPressed",
]) {
  test(`a browser without ${feature} is told that it is too old`, async ({ server, visitor }) => {
    const { page } = await visitor();
    await page.addInitScript(`delete ${feature}`);
    await page.goto(server.url, { waitUntil: "commit" });
    await expect.poll(() => page.evaluate(() => document.readyState)).toBe("complete");
    await expect(page.getByRole("heading")).toHaveText("This browser is too old for cosweep");
  });
}

test("a browser with scripts off is told to allow them", async ({ link, visitor }) => {
  const { page } = await visitor({ javaScriptEnabled: false });
  await page.goto(link);
  await expect(page.getByRole("heading")).toHaveText("cosweep needs JavaScript");
});
