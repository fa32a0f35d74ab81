import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { finish, LEFT_TO_OPEN, openOnBoards, RACE, racers } from "./support/race.js";

test("the form brings a race's defaults, and sends what is changed", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await (await visitor()).takeSeat(link, await friend(SMALL));
  const eve = await friend(undefined, { name: "eve" });
  await ada.button("Settings").click();
  await ada.dialog.getByRole("radio", { name: "Race" }).check();
  await ada.dialog.getByLabel("Board", { exact: true }).selectOption("Beginner");
  await ada.button("Deal a new board").click();
  await expect(ada.page.locator(".facts")).toContainText("Race");
  const usual = { mode: "race", countdown_s: 3, overtime_s: 60, freeze_s: 5, no_guess: true };
  expect((await eve.state()).settings).toMatchObject({
    ...usual,
    lives: "unlimited",
    own_boards: true,
  });

  await ada.button("Settings").click();
  await ada.dialog.getByLabel("Lives", { exact: true }).selectOption("2");
  await ada.dialog.getByText("More settings").click();
  await expect(ada.dialog.getByLabel("Own lives")).toBeHidden();
  await expect(ada.dialog.getByLabel("Spectators see the boards")).toBeHidden();
  await ada.dialog.getByRole("radio", { name: "The same board" }).check();
  await ada.dialog.getByLabel("Overtime").fill("20");
  await ada.dialog.getByLabel("Spectators see the boards").check();
  await ada.button("Deal a new board").click();
  await expect(ada.page.getByText("Boards shown")).toBeVisible();
  const changed = { overtime_s: 20, show_boards: true, lives: 2, own_boards: false };
  expect((await eve.state()).settings).toMatchObject({ ...usual, ...changed });
});

test("a racer has a copy of their own, a freeze, the others' bars and an overtime", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, freeze_s: 60, lives: 2 });
  const ada = await (await visitor()).enter(link, "ada");
  bob.send({ type: "start" });
  bob.reveal(0, 0);
  await expect(ada.players).toHaveText([/bob.*16%$/, /ada.*\D0%$/]);
  await ada.sees(OPENED);
  await ada.click(0, 0, "right");
  await expect(ada.reader).toContainText("flag");
  await ada.click(0, 0, "right");
  await expect(ada.reader).toContainText("hidden");

  finish(bob);
  await expect(ada.notice).toContainText(/^bob has finished\. Time left:\d+ s/);
  await expect(ada.log).toContainText(/bob finished in [\d.]+ s/);
  await expect(racers(ada)).toHaveCount(0);
  await ada.click(1, 1);
  await expect(ada.notice).toContainText(/^You are frozen\.\d+ s/);
  await expect(ada.gauge("Lives")).toHaveText("1");
});

test("a finisher sees the boards live, and a spectator only bars until the end", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(RACE);
  const ada = await (await visitor()).enter(link, "ada");
  const eve = await (await visitor()).enter(link, "eve", "Watch");
  bob.send({ type: "start" });
  await expect(ada.gauge("Cleared")).toHaveText("0%");
  for (const [row, col] of LEFT_TO_OPEN) await ada.click(row, col);
  await expect(ada.notice).toContainText(/^You finished in/);
  await expect.poll(() => openOnBoards(ada, 0, 0)).toEqual({ ada: true, bob: false });
  bob.reveal(0, 0);
  await expect.poll(() => openOnBoards(ada, 0, 0)).toEqual({ ada: true, bob: true });
  await expect(racers(eve)).toHaveText([/^1ada[\d.]+ s/, /^2bob16%/]);
  await expect(racers(eve).locator("canvas")).toHaveCount(0);

  bob.send({ type: "sit_out" });
  await expect(eve.result.locator("tbody tr")).toHaveText([/^ada60[\d.:]+/, "bob1028%"]);
  await expect.poll(() => openOnBoards(eve, 0, 6)).toEqual({ ada: true, bob: false });
  bob.send({ type: "new_game" });
  await expect(racers(eve)).toHaveCount(0);
});

test("boards that the host shows go side by side, live and in the replay", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, show_boards: true, overtime_s: 0 });
  const tim = await friend(undefined, { name: "tim" });
  const eve = await (await visitor()).enter(link, "eve", "Watch");
  bob.send({ type: "start" });
  await tim.next("state");
  tim.reveal(0, 0);
  await expect.poll(() => openOnBoards(eve, 0, 0)).toEqual({ bob: false, tim: true });
  finish(bob);
  await eve.button("Replay").click();
  const replay = Object.assign(Object.create(eve), { page: eve.dialog });
  await expect(racers(replay)).toHaveCount(2);
  await eve.press("End");
  await expect(racers(replay)).toHaveText([/^1bob[\d.]+ s/, "2tim28%"]);
  await eve.press("Home", "ArrowRight", "ArrowRight");
  await expect(eve.dialog).toContainText("tim reveals row 0, column 0");
  await expect.poll(() => openOnBoards(replay, 0, 0)).toEqual({ bob: false, tim: true });
  expect(await openOnBoards(replay, 3, 3)).toEqual({ bob: true, tim: true });
});

test("on a phone the leaders and you are in sight, and no news moves the board", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(RACE);
  for (const name of ["eve", "tim", "joe"]) await friend(undefined, { name });
  const ada = await (await visitor(PHONE)).enter(link, "ada");
  const box = await ada.board.boundingBox();
  bob.send({ type: "start" });
  finish(bob);
  await expect(ada.notice).toContainText("bob has finished");
  const lanes = ada.notice.locator(".lane");
  await expect(lanes).toHaveText([/^bob/, "eve0%", "tim0%", "ada0%"]);
  await expect(lanes.last()).toBeInViewport({ ratio: 1 });
  expect(await ada.board.boundingBox()).toEqual(box);
});

test("what is said aside reaches a racer after the race, once", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ ...RACE, overtime_s: 0 });
  const ada = await (await visitor()).enter(link, "ada");
  const eve = await (await visitor()).enter(link, "eve", "Watch");
  bob.send({ type: "start" });
  await eve.page.getByPlaceholder("Players won't see").fill("psst");
  await eve.press("Enter");
  await expect(eve.log).toContainText("eve (aside) psst");
  bob.send({ type: "chat", text: "go" });
  const lines = ada.log.locator("p", { hasNotText: /joined|finished/ });
  await expect(lines).toHaveText(["bob go"]);
  finish(bob);
  await expect(lines).toHaveText(["bob go", "eve (aside) psst"]);
  bob.send({ type: "new_game" });
  bob.send({ type: "start" });
  bob.send({ type: "chat", text: "again" });
  await expect(lines).toHaveText(["bob go", "eve (aside) psst", "bob again"]);
});
