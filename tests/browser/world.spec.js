import { expect, PHONE, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { fingers } from "./support/touch.js";

test("a newcomer starts where the others are, and a spectator follows them", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "world" });
  bob.reveal(1_000, 900_000);
  await bob.state();
  const ada = await (await visitor()).enter(link, "ada");
  await expect(ada.reader).toHaveText("Row 1000, column 900000: blank.");

  const wendy = await (await visitor()).enter(link, "wendy", "Watch");
  await expect(wendy.notice).toHaveText("Following bob.");
  await ada.goTo(700_000, 5);
  await ada.press("f");
  await wendy.press("Tab");
  await expect(wendy.notice).toHaveText("Following ada.");
  await expect(wendy.page.getByTitle("Go to a cell")).toHaveText("700,000 : 5");
  await wendy.press("l", "h");
  await expect(wendy.reader).toHaveText("Row 700000, column 5: flag.");
  await expect(wendy.notice).toHaveText("You are watching.");

  await ada.page.getByTitle("Follow bob").click();
  await expect(ada.page.getByTitle("Go to a cell")).toHaveText("1,000 : 900,000");
});

test("a loss far away brings its mine into sight", async ({ link, friend, visitor }) => {
  const bob = await friend({ rows: 2_000, cols: 2_000, layout: [[7, 1_900]] });
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(7, 1_900);
  await expect(ada.reader).toHaveText("Row 7, column 1900: exploded mine.");
});

test("the view comes back after a restart", async ({ server, link, friend, visitor }) => {
  await friend({ preset: "world" });
  const ada = await (await visitor()).enter(link, "ada");
  await ada.goTo(12, 34);
  await ada.press("Space");
  await expect(ada.reader).toContainText("blank");
  await server.stop("SIGTERM");
  await expect(ada.banner).toBeVisible();
  await server.start();
  await expect(ada.banner).toBeHidden();
  await ada.press("h", "l");
  await expect(ada.reader).toHaveText("Row 12, column 34: blank.");
});

test("the far corner of 10^15 cells can be clicked, and one reveal opens nearly all", async ({
  link,
  friend,
  visitor,
}) => {
  const [rows, cols] = [1e6, 1e9];
  const layout = /** @type {[number, number][]} */ ([
    [rows - 1, cols - 2],
    [rows - 2, cols - 2],
    [rows - 2, cols - 1],
  ]);
  await friend({ rows, cols, layout });
  const ada = await (await visitor()).enter(link, "ada");
  await ada.press("Space");
  await expect(ada.gauge("Cleared")).toHaveText("1 to go");
  await ada.goTo(rows - 1, cols - 1);
  const { width, height } = await ada.board.evaluate((it) => it.getBoundingClientRect().toJSON());
  await ada.settled();
  await ada.board.click({ position: { x: width - 23, y: height - 23 } });
  await expect(ada.notice).toHaveText("Game won: the board is clear!");
});

test("a fast pan, zoomed right out, keeps within the server's limits", async ({
  link,
  friend,
  visitor,
}) => {
  await friend({ preset: "world" });
  const ada = await visitor({ viewport: { width: 2560, height: 1440 } });
  const network = await intercept(ada.page);
  await ada.enter(link, "ada");
  await ada.press(...Array(12).fill("-"));
  const started = Date.now();
  await ada.board.evaluate(async (canvas) => {
    for (let frame = 0; frame < 60; frame++) {
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaX: 2_000, deltaY: 500 }));
      await new Promise(requestAnimationFrame);
    }
  });
  await expect(ada.reader).toContainText("hidden");
  expect((await ada.cursor()).col).toBeGreaterThan(505_000);

  const views = network.sent.filter((message) => message.type === "view");
  expect(Math.max(...views.flatMap(({ rows, cols }) => [rows, cols]))).toBeLessThanOrEqual(256);
  const cost = network.sent.length + 3 * views.length;
  expect(cost).toBeLessThan(30 + (45 * (Date.now() - started)) / 1000);
});

test("a phone that joins a running party starts beside the others", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "party" });
  bob.reveal(2, 45);
  await bob.state();
  const ada = await (await visitor(PHONE)).enter(link, "ada");
  await expect(ada.reader).toHaveText("Row 2, column 45: blank.");
});

test("your own place waits while you follow, through a pinch, a drop and a reload", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "world" });
  const ada = await (await visitor(PHONE)).enter(link, "ada");
  const where = ada.page.getByTitle("Go to a cell");
  await ada.goTo(12, 34);
  bob.reveal(1_000, 900_000);
  await ada.page.getByTitle("Follow bob").tap();
  await expect(where).toHaveText("1,000 : 900,000");

  const touch = await fingers(ada.page);
  await touch("touchStart", [150, 250], [210, 250]);
  await touch("touchMove", [120, 250], [240, 250]);
  await touch("touchEnd");
  bob.leave();
  await expect(ada.players.filter({ hasText: "bob" })).toContainText("away");
  await expect(ada.notice).toHaveText("Following bob.");

  await ada.page.getByTitle("Follow ada").tap();
  await expect(where).toHaveText("12 : 34");
  await ada.page.getByTitle("Follow bob").tap();
  await ada.page.reload();
  await expect(where).toHaveText("12 : 34");
});

test("following leads to a player who has not moved since a restart", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "world" });
  bob.reveal(1_000, 900_000);
  await bob.state();
  await server.stop("SIGTERM");
  await server.start();
  const ada = await (await visitor()).enter(link, "ada");
  await ada.goTo(12, 34);
  await ada.page.getByTitle("Follow bob").click();
  await expect(ada.page.getByTitle("Go to a cell")).toHaveText("1,000 : 900,000");
});

test("the map and one key lead to open ground and its edge", async ({ link, friend, visitor }) => {
  const bob = await friend({ preset: "world" });
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(7000, 9000);
  await bob.next("diff");
  await ada.button("Map").click();
  await expect(ada.dialog).toContainText("Press open ground");
  await ada.dialog.getByRole("img").click({ position: { x: 5, y: 5 } });
  /** On an edge, the nearest edge is where one is. */
  async function isOnEdge() {
    const here = await ada.cursor();
    bob.send({ type: "edge", ...here });
    const { row, col } = await bob.next("edge");
    return row === here.row && col === here.col;
  }
  await expect.poll(isOnEdge).toBe(true);
  await ada.goTo(5000, 5000);
  await ada.press("u");
  await expect.poll(isOnEdge).toBe(true);
});

test("a map that is opened during a cut says so, and then loads", async ({
  friend,
  visitor,
  network,
}) => {
  await friend({ preset: "world" });
  const ada = await (await visitor()).enter(`${network.url}/r/den`, "ada");
  network.stall();
  await ada.page.evaluate(() => dispatchEvent(new Event("offline")));
  await ada.button("Map").click();
  await expect(ada.dialog).toContainText("No map yet. Not connected");
  network.release();
  await expect(ada.dialog).toContainText("cells across");
});
