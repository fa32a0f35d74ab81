import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { stopClock } from "./support/stopped-clock.js";
import { stillPhone } from "./support/touch.js";

const MIDDLE = [180, 250];

test("a touch stops a sliding board, and only the next one is a move", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "world" });
  const { touch, tap, pass, deeds, hear } = await stillPhone(visitor, link);
  for (const ms of [80, 200, 350]) {
    await touch("touchStart", [300, 250]);
    for (const x of [270, 240, 210]) await pass(16).then(() => touch("touchMove", [x, 250]));
    await touch("touchEnd");
    await pass(ms);
    await tap(MIDDLE);
    expect(await deeds()).toEqual([]);
    await pass(150);
    await tap(MIDDLE, 400);
    expect(await deeds()).toMatchObject([{ type: "flag" }]);
    await hear(bob);
  }
});

test("a finger that rests or creeps before it drags makes no move, and one on a number chords", async ({
  link,
  friend,
  visitor,
}) => {
  (await friend(SMALL)).reveal(3, 3);
  const { ada, touch, tap, pass, deeds } = await stillPhone(visitor, link);
  const [x, y] = await ada.at(0, 0);
  for (const flagging of ["true", "false"]) {
    await tap(await ada.middleOf(ada.button("Flag")));
    await pass(600);
    await expect(ada.button("Flag")).toHaveAttribute("aria-pressed", flagging);
    for (const pause of [400, 140]) {
      await touch("touchStart", [x, y]);
      for (let step = 1; step <= 10; step++) {
        await pass(step < 5 ? pause : 20);
        await touch("touchMove", [x + 3 * step, y]);
      }
      await touch("touchEnd");
      await pass(600);
    }
    expect(await deeds()).toEqual([]);
  }
  await tap(await ada.at(1, 2), 400);
  expect(await deeds()).toMatchObject([{ type: "chord", row: 1, col: 2 }]);
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1100, height: 650 },
]) {
  test(`${viewport.width} px: no message moves the board during a game`, async ({
    link,
    friend,
    visitor,
  }) => {
    const bob = await friend({ preset: "intermediate", seed: 1, lives: 9 });
    bob.reveal(8, 8);
    const ada = await visitor({ viewport });
    await ada.page.routeWebSocket(/\/ws\//, (route) =>
      route.connectToServer().onMessage((text) => {
        route.send(String(text).replace('"because":"', `"because":"${"and so on ".repeat(30)}`));
      }),
    );
    await ada.enter(link, "ada");
    const before = await ada.board.boundingBox();
    await ada.press("i");
    await expect(ada.notice).toContainText("and so on");
    expect(await ada.board.boundingBox()).toEqual(before);
    bob.leave();
    await expect(ada.page.locator(".players")).toContainText("away");
    expect(await ada.board.boundingBox()).toEqual(before);
  });
}

test("a tap that was aimed at the board lands on nothing once a friend has lost or dealt", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const { ada, tap, pass, hear, deeds } = await stillPhone(visitor, link);
  bob.reveal(1, 1);
  await hear(bob);
  await pass(250);
  const buttons = [ada.button("Rematch"), ada.button("New game")];
  for (const button of buttons) await tap(await ada.middleOf(button));
  expect(await deeds()).toEqual([]);

  bob.send({ type: "new_game" });
  await hear(bob);
  await pass(250);
  await tap([180, 200]);
  await ada.press("Space");
  expect(await deeds()).toEqual([]);
});

test("a double tap or a second Enter does not fall through a dialog", async ({
  link,
  friend,
  visitor,
}) => {
  await friend({ preset: "world" });
  const { ada, tap, pass, deeds } = await stillPhone(visitor, link);
  await ada.press("g");
  const go = await ada.middleOf(ada.button("Go"));
  await tap(go);
  await expect(ada.dialog).toHaveCount(0);
  await pass(150);
  await tap(go);
  await ada.press("g", "Enter");
  await expect(ada.dialog).toHaveCount(0);
  await ada.press("Enter");
  expect(await deeds()).toEqual([]);
  await pass(1_500);
  await tap(go);
  expect(await deeds()).toMatchObject([{ type: "reveal" }]);
});

test("the second half of a double tap on Play does not land on the board", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend({ preset: "world" });
  const ada = await visitor(PHONE);
  const clock = await stopClock(ada.page);
  await ada.page.goto(link);
  await ada.page.getByLabel("Name").fill("ada");
  const play = await ada.middleOf(ada.button("Play"));
  await clock.receives("state", () => ada.page.touchscreen.tap(...play));
  await clock.run(200);
  await ada.page.touchscreen.tap(...play);
  await clock.run(1_000);
  await clock.receives("ack", () => ada.press("t", "x", "Enter"));
  expect((await bob.state()).status).toBe("waiting");
});

test("a tap does not fall through a card that has just gone", async ({ link, friend, visitor }) => {
  const bob = await friend({ ...SMALL, mode: "versus" });
  const { tap, pass, hear, deeds } = await stillPhone(visitor, link);
  bob.send({ type: "start" });
  await hear(bob);
  await pass(200);
  await tap(MIDDLE);
  expect(await deeds()).toEqual([]);
  await pass(600);
  await tap(MIDDLE);
  expect(await deeds()).toMatchObject([{ type: "reveal" }]);
});

test("a tap on tiny cells zooms in", async ({ link, friend, visitor }) => {
  await friend({ preset: "world" });
  const { ada, tap, pass, deeds } = await stillPhone(visitor, link);
  await ada.press(...Array(10).fill("-"));
  await pass(600);
  await tap(MIDDLE);
  expect(await deeds()).toEqual([]);
  await pass(600);
  await tap(MIDDLE);
  expect(await deeds()).toMatchObject([{ type: "reveal" }]);
});

test("a tap under a friend's tag is for the cell", async ({ link, friend, visitor }) => {
  const bob = await friend({ preset: "world" });
  const { ada, tap, pass, hear, deeds } = await stillPhone(visitor, link);
  const [, y] = await ada.middleOf(ada.board);
  /** The canvas's pixels along its right edge, around the middle. */
  const points = [351, 344, 337, 330, 323].flatMap((x) => [-15, 0, 15].map((dy) => [x, y + dy]));
  const look = () => Promise.all(points.map((point) => ada.colourAtPoint(point)));
  // Far away, a friend is a name at the edge; near, an initial on a corner there.
  for (const col of [900_000, 500_012]) {
    await pass(1_000);
    const bare = await look();
    bob.send({ type: "cursor", row: 500_000, col });
    let tagged = -1;
    await expect(async () => {
      await hear(bob);
      await pass(100);
      tagged = (await look()).findIndex((colour, i) => colour !== bare[i]);
      expect(tagged).not.toBe(-1);
    }).toPass();
    await tap(points[tagged], 400);
    expect(await deeds()).toHaveLength(1);
    bob.send({ type: "cursor", row: 500_000, col: 500_000 });
    await pass(1_000);
  }
});

test("a double click is one reveal, or one rematch", async ({ link, friend, visitor }) => {
  const bob = await friend(SMALL);
  const { ada, pass, hear, deeds } = await stillPhone(visitor, link);
  await ada.click(0, 1, "right");
  await ada.click(1, 2);
  await expect.poll(async () => (await bob.state()).revealed).toBe(1);
  await hear(bob);
  await pass(150);
  await ada.click(1, 2);
  expect(await deeds()).toMatchObject([{ type: "flag" }, { type: "reveal" }]);

  bob.reveal(1, 1);
  await hear(bob);
  await pass(1_100);
  /** @type {string[]} a replay would be among them */
  const fetched = [];
  ada.page.on("request", (request) => fetched.push(request.url()));
  const rematch = await ada.middleOf(ada.button("Rematch"));
  await ada.page.mouse.click(...rematch);
  await expect.poll(async () => (await bob.state()).game).toBe(2);
  await hear(bob);
  await pass(150);
  await ada.page.mouse.click(...rematch);
  expect(await deeds()).toMatchObject([{ type: "new_game" }]);
  expect(fetched).toEqual([]);
});

test("the focus stays on a player who overtakes, and in a chat that is sent or outlasts the game", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const eve = await friend(undefined, { name: "eve" });
  const ada = await visitor({ viewport: { width: 360, height: 740 } });
  const network = await intercept(ada.page);
  await ada.enter(link, "ada");
  await ada.press("p", "Tab");
  eve.reveal(3, 3);
  await expect(ada.players.first()).toContainText("eve");
  await ada.press("Enter");
  await expect(ada.notice).toHaveText("Following eve.");

  await ada.button("Chat").click();
  const field = ada.page.getByRole("textbox", { name: "Chat" });
  await field.click();
  await ada.page.keyboard.type("back");
  await ada.button("Send").click();
  await ada.page.keyboard.type("in a ");
  bob.reveal(1, 1);
  await expect(ada.notice).toContainText("Game lost");
  await ada.page.keyboard.type("sec");
  await expect(field).toHaveValue("in a sec");
  expect(network.moves()).toEqual([]);
});

test("settings that were opened for one game warn before they end another", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend(SMALL);
  owner.reveal(1, 1);
  await owner.next("summary");
  const ada = await (await visitor()).takeSeat(link, owner);
  const eve = await friend(undefined, { name: "eve" });
  await ada.button("Settings").click();
  eve.send({ type: "new_game" });
  eve.reveal(3, 3);
  await expect(ada.page.locator(".cleared")).not.toHaveText("0%");
  await ada.button("Deal a new board").click();
  await expect(ada.page.getByText("It began after you opened the settings.")).toBeVisible();
  await ada.press("Enter");
  expect((await eve.state()).board).toEqual(OPENED);
});

test("keys work with Caps Lock, and in another alphabet", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  for (const [key, code, said] of [
    ["F", "KeyF", "Row 2, column 3: flag."],
    ["о", "KeyJ", "Row 3, column 3: hidden."],
    ["а", "KeyF", "Row 3, column 3: flag."],
    // Dvorak's own letters count, wherever they are.
    ["k", "KeyV", "Row 2, column 3: flag."],
  ]) {
    await ada.board.dispatchEvent("keydown", { key, code });
    await expect(ada.reader).toHaveText(said);
  }
});
