import { expectAccessible } from "./support/axe.js";
import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { finish, RACE, racers } from "./support/race.js";
import { stillPhone } from "./support/touch.js";

/** @import { Visitor } from "./support/visitor.js" */

/**
 * Opens and checks each dialog in turn.
 * @param {Visitor} ada
 * @param {string[][]} paths the buttons that lead to each
 */
async function checkDialogs(ada, ...paths) {
  for (const path of paths) {
    for (const name of path) await ada.button(name).last().press("Enter");
    await expect(ada.dialog).toBeVisible();
    await expect(ada.dialog).not.toContainText("Loading");
    await expectAccessible(ada.page, path.join(" > "));
    await ada.press("Escape");
    await expect(ada.dialog).toHaveCount(0);
  }
}

test("axe: the ways in", async ({ server, link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await visitor();
  await ada.page.goto(server.url);
  await expect(ada.page.getByRole("link", { name: "Watch" })).toBeVisible();
  await ada.page.evaluate(() =>
    document.querySelectorAll("details").forEach((it) => (it.open = true)),
  );
  await expectAccessible(ada.page, "the lobby");
  for (const address of [link, `${server.url}/r/nowhere`, `${server.url}/r/a%20b`]) {
    await ada.page.goto(address);
    await expect(ada.page.getByRole("heading", { level: 1 })).toBeVisible();
    await expectAccessible(ada.page, address);
  }
});

test("axe: a shared game on a desktop, and its dialogs", async ({ link, friend, visitor }) => {
  const owner = await friend(SMALL);
  const eve = await friend(undefined, { name: "eve" });
  (await friend(undefined, { name: "tim" })).leave();
  const ada = await (await visitor()).takeSeat(link, owner);
  eve.send({ type: "chat", text: "hello" });
  eve.reveal(3, 3);
  await ada.button("Hint").click();
  await expect(ada.notice).toHaveAttribute("data-tone", "hint");
  await expectAccessible(ada.page, "a hint");
  await checkDialogs(ada, ["Help"], ["Invite"], ["Settings"], ["New game"], ["Menu"]);
  eve.reveal(1, 1);
  await expect(ada.result).toBeVisible();
  await expect(ada.page.locator(".changing")).toHaveCount(0);
  await expectAccessible(ada.page, "a loss");
  const items = ["Standings", "Past games", "Your records", "People", "Password"];
  await checkDialogs(ada, ["Replay"], ["Review"], ...items.map((item) => ["Menu", item]));
});

test("axe: a race on a phone", async ({ link, friend, visitor }) => {
  const bob = await friend({ ...SMALL, mode: "race", overtime_s: 0 });
  const ada = await (await visitor({ ...PHONE, deviceScaleFactor: 1 })).enter(link, "ada");
  await expectAccessible(ada.page, "the start card");
  await checkDialogs(ada, ["Help"]);
  bob.send({ type: "start" });
  await expect(ada.page).toHaveTitle(/Game on/);
  await expectAccessible(ada.page, "a race");
  for (let row = 0; row < 4; row++)
    for (let col = 0; col < 7; col++) if (row !== 1 || col % 4 !== 1) bob.reveal(row, col);
  await expect(ada.result).toBeVisible();
  await expect(ada.page.locator(".changing")).toHaveCount(0);
  await expectAccessible(ada.page, "its result");
  await checkDialogs(ada, ["Review"]);
  bob.send({ type: "end_evening" });
  await ada.button("Chat").click();
  await expect(ada.page.getByRole("region", { name: "Podium" })).toBeVisible();
  await expectAccessible(ada.page, "the podium and the chat");
});

test("axe: watching a race, also on a bare page", async ({ link, friend, visitor }) => {
  const bob = await friend({ ...RACE, show_boards: true, freeze_s: 60, overtime_s: 300 });
  const tim = await friend(undefined, { name: "tim" });
  const [eve, bare] = [await (await visitor()).enter(link, "eve", "Watch"), await visitor()];
  await bare.page.goto(`${link}?bare&invite`);
  await expect(bare.page.getByRole("img", { name: /QR/ })).toBeVisible();
  await expectAccessible(bare.page, "a bare page between games");
  bob.send({ type: "start" });
  await expect(eve.page).toHaveTitle(/Game on/);
  bob.reveal(1, 1);
  finish(tim);
  for (const it of [eve, bare]) {
    await expect(racers(it).first()).toContainText("finished");
    await expectAccessible(it.page, it.page.url());
  }
});

test("a screen reader hears a chord, a closed chat, and a rival's turn", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor({ viewport: { width: 320, height: 256 } })).enter(link, "ada");
  const heard = ada.page.locator(".narrator p").last();
  bob.reveal(3, 3);
  bob.send({ type: "flag", row: 1, col: 1, on: true });
  bob.send({ type: "chat", text: "your go" });
  await expect(heard).toHaveText("bob: your go");
  await ada.goTo(2, 1);
  // For this long after a friend has opened a cell, a press on it is still a reveal.
  await ada.page.waitForTimeout(400);
  await ada.settled();
  await ada.press("Space");
  await expect(heard).toHaveText("You opened row 1, column 0: 1.");

  bob.reveal(1, 5);
  bob.send({ type: "new_game", settings: { ...SMALL, mode: "flags" } });
  bob.send({ type: "start" });
  await expect(ada.page).toHaveTitle(/Game on|Your turn/);
  if ((await bob.state()).turn !== 1) {
    await ada.goTo(0, 0);
    await ada.settled();
    await ada.press("Space");
    await expect(ada.notice).toContainText("bob's turn");
  }
  bob.reveal(1, 1);
  await expect(heard).toHaveText("bob found a mine at row 1, column 1.");
  bob.reveal(0, 6);
  await expect(heard).toHaveText("bob opened row 0, column 6: 1.");
});

test("in forced colours, switches, tabs, bars and players still show", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await visitor({ ...PHONE, deviceScaleFactor: 1, forcedColors: "active" });
  await ada.enter(link, "ada");
  /** @type {[part: import("@playwright/test").Locator, change: () => unknown][]} */
  const changes = [
    [ada.button("Flag"), () => ada.button("Flag").tap()],
    [ada.button("Chat"), () => ada.button("Chat").tap()],
    [ada.page.locator(".counter progress"), () => bob.reveal(3, 3)],
  ];
  await expect(ada.page.locator(".avatar").first()).toHaveCSS(
    "background-color",
    "rgb(15, 95, 208)",
  );
  for (const [part, change] of changes) {
    const before = await part.screenshot();
    await change();
    await expect.poll(async () => before.equals(await part.screenshot())).toBe(false);
  }
});

test("help on a phone explains touch and each icon, and folds the keys away", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend({ preset: "world" });
  await friend(undefined, { name: "eve" });
  const ada = await (await visitor(PHONE)).takeSeat(link, owner);
  const icons = await ada.page
    .locator(".room :is(.tool, .camera .square):visible")
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  await ada.button("Help").tap();
  await expect(ada.dialog.getByText("hold it to flag")).toBeVisible();
  expect(icons).toContain("Map");
  for (const name of icons) await expect(ada.dialog.getByRole("list")).toContainText(`${name}:`);
  await expect(ada.dialog.getByText("PgUp")).toBeHidden();
});

test("twelve players have twelve colours, and their tags hide no number", async ({
  link,
  friend,
  visitor,
}) => {
  const friends = [await friend(SMALL)];
  while (friends.length < 11)
    friends.push(await friend(undefined, { name: `Friend ${friends.length}` }));
  friends[0].reveal(3, 3);
  const { ada, pass } = await stillPhone(visitor, link, { height: 740 });
  const colours = await ada.players.evaluateAll((all) => all.map((it) => it.dataset.colour));
  expect(new Set(colours).size).toBe(12);

  const numbers = [];
  for (const [row, line] of OPENED.entries())
    for (const [col, char] of [...line].entries())
      if (char === "1") numbers.push(await ada.at(row, col));
  const look = (/** @type {number[][]} */ points) =>
    ada.board.evaluate((/** @type {HTMLCanvasElement} */ canvas, points) => {
      const { left, top } = canvas.getBoundingClientRect();
      const pen = canvas.getContext("2d");
      return points.map(([x, y]) =>
        pen?.getImageData(x - left - 12, y - top - 12, 24, 24).data.join(),
      );
    }, points);
  const underName = await ada.at(-0.75, 0);
  const [clear, unnamed] = [await look(numbers), await look([underName])];
  friends
    .toReversed()
    .forEach((it, i) =>
      it.send({ type: "cursor", row: i < 10 ? 3 - (i % 3) : 0, col: i < 10 ? i % 7 : 0 }),
    );
  await expect.poll(() => pass(100).then(() => look([underName]))).not.toEqual(unnamed);
  await pass(600);
  expect((await look(numbers)).map((it, i) => it === clear[i])).not.toContain(false);
});
