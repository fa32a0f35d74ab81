import { expect, PHONE, SMALL, test } from "./support/fixtures.js";
import { finish, RACE, racers } from "./support/race.js";

/** @import { Locator } from "@playwright/test" */

/** @param {Locator} part */
const widthOf = async (part) => (await part.boundingBox())?.width ?? 0;

test("a watcher sees a lead, a mine, a freeze and a finish, and follows one racer", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, show_boards: true, freeze_s: 60 });
  const tim = await friend(undefined, { name: "<i>tim" });
  const eve = await (await visitor({ reducedMotion: "reduce" })).enter(link, "eve", "Watch");
  const headline = eve.page.locator(".broadcast").getByRole("status");
  bob.send({ type: "start" });
  await expect(racers(eve)).toHaveText(["1bob0%", "1<i>tim0%"]);
  await expect(eve.board).toBeHidden();
  tim.reveal(0, 0);
  await expect(headline).toHaveText("<i>tim takes the lead");
  await expect(racers(eve)).toHaveText(["1<i>tim16%", /^2bob/]);
  await expect(racers(eve).first().locator(".racer-cursor")).toBeVisible();

  const [first, second] = [racers(eve).first(), racers(eve).last()];
  await eve.button("Follow bob").click();
  await expect(eve.button("Follow bob")).toHaveAttribute("aria-pressed", "true");
  expect(await widthOf(second)).toBeGreaterThan(2 * (await widthOf(first)));
  // Leaving the chat gives the keys back to the race.
  await eve.press("t", "Escape", "ArrowLeft");
  expect(await widthOf(first)).toBeGreaterThan(2 * (await widthOf(second)));
  await eve.press("Escape");
  expect(await widthOf(first)).toBe(await widthOf(second));

  bob.reveal(1, 1);
  await expect(second).toContainText(/frozen \d+ s/);
  finish(tim);
  await expect(headline).toHaveText(/^<i>tim finishes 1st in [\d.]+ s$/);
  await expect(first).toContainText(/finished [\d.]+ s/);
});

test("with the boards hidden, a watcher has a track and none of a board's controls", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, lives: 1 });
  const tim = await friend(undefined, { name: "tim" });
  await friend(undefined, { name: "joe" });
  const eve = await (await visitor(PHONE)).enter(link, "eve", "Watch");
  bob.send({ type: "start" });
  await expect(racers(eve)).toHaveCount(3);
  tim.reveal(0, 0);
  bob.reveal(1, 1);
  await expect(racers(eve)).toHaveText(["1tim16%", /bob−16%0%Out/, /joe−16%0%/]);
  const events = eve.page.getByRole("list", { name: "Events" }).getByRole("listitem");
  await expect(events.filter({ hasText: "bob is out" })).toBeInViewport();
  await expect(events.filter({ hasText: "tim takes the lead" })).toBeInViewport();
  await expect(eve.page.locator("canvas:visible, progress:visible")).toHaveCount(0);
  await expect(eve.page.getByTitle("Go to a cell")).toBeHidden();
});

test("of many racers the leaders are large, and all are in sight", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, show_boards: true });
  for (let i = 0; i < 11; i++) await friend(undefined, { name: `racer ${i}` });
  bob.send({ type: "start" });
  const eve = await (await visitor()).enter(link, "eve", "Watch");
  await expect(racers(eve).nth(11)).toBeInViewport({ ratio: 0.99 });
  const boxes = await racers(eve).evaluateAll((tiles) =>
    tiles.map((tile) => tile.getBoundingClientRect().toJSON()),
  );
  expect(boxes[0].width).toBeGreaterThan(1.5 * boxes[11].width);
  const overlapping = boxes.filter((a, i) =>
    boxes
      .slice(0, i)
      .some((b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom),
  );
  expect(overlapping).toEqual([]);
});

test("a bare page asks only for the password, and lasts through a restart", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const screen = await visitor();
  const { page } = screen;
  await page.goto(`${link}?bare`);
  await expect(page.getByRole("heading")).toHaveText("Waiting for the room");
  const bob = await friend({ ...RACE, overtime_s: 0 }, { password: "sesame" });
  await friend(undefined, { name: "tim", password: "sesame" });
  await page.getByLabel("Password").fill("sesame");
  await screen.press("Enter");
  await expect(page.getByRole("main")).toContainText("2 players here");
  bob.send({ type: "start" });
  await expect(racers(screen)).toHaveCount(2);
  finish(bob);
  await expect(page.getByRole("status")).toHaveText("bob won.");
  bob.send({ type: "new_game" });
  const standings = racers(screen, "Standings");
  await expect(standings).toHaveText(["1bob1 win1 point", "2tim0 points"]);
  await expect(page.locator("button:visible, input, canvas:visible")).toHaveCount(0);
  expect((await page.title()) + (await page.locator("body").innerText())).not.toContain("den");

  await server.stop("SIGTERM");
  await expect(screen.banner).toBeVisible();
  await server.start();
  await expect(screen.banner).toBeHidden();
  await page.goto(`${link}?bare&invite`);
  await expect(standings).toHaveCount(2);
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await expect(page.getByText(link)).toBeVisible();
});

test("a bare page shows a game on one board, with its scores", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const screen = await visitor();
  await screen.page.goto(`${link}?bare`);
  await expect(screen.page.getByRole("main")).toContainText("Next: Co-op");
  bob.reveal(3, 3);
  await expect(racers(screen, "Players")).toHaveText(["bob1"]);
  await expect(screen.page.getByRole("img", { name: "The board" })).toBeVisible();
  bob.reveal(1, 1);
  await expect(screen.page.getByRole("status")).toContainText("bob hit a mine");
});

test("with a board each, a racer's rivals come beside a board that stays put", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ mode: "race", preset: "beginner", own_boards: true, countdown_s: 0 });
  for (const name of ["eve", "tim", "joe"]) await friend(undefined, { name });
  const ada = await (await visitor()).enter(link, "ada");
  const [box, corner] = [await ada.board.boundingBox(), await ada.at(8, 8)];
  bob.send({ type: "start" });
  const rivals = racers(ada, "Rivals");
  await expect(rivals.locator("canvas")).toHaveCount(3);
  await expect(rivals.last()).toBeInViewport({ ratio: 0.99 });
  expect((await rivals.first().boundingBox())?.x).toBeGreaterThan(corner[0] + 27);
  expect(await ada.board.boundingBox()).toEqual(box);
  await expect(ada.board).toBeFocused();
  bob.send({ type: "new_game" });
  await expect(rivals).toHaveCount(0);
});
