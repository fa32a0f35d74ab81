import { expect, HIGH_RATES, PHONE, SMALL } from "./support/fixtures.js";
import { test } from "./support/stalled-game.js";

/** @import { Friend } from "./support/friend.js" */
/** @import { Visitor } from "./support/visitor.js" */

/** @param {Visitor} visitor */
const linesOf = ({ page }) => page.locator(".log p:not(.event)");

/**
 * @param {Visitor} visitor
 * @param {string} text
 */
async function say({ page }, text) {
  await page.getByRole("textbox", { name: "Chat" }).fill(text);
  await page.keyboard.press("Enter");
}

/**
 * @param {Friend} friend
 * @param {...string} texts
 */
async function friendSays(friend, ...texts) {
  for (const text of texts) {
    friend.send({ type: "chat", text });
    await friend.next("chat");
  }
}

/** @param {Friend} friend */
const heardBy = async (friend) => (await friend.state()).chat.map(({ text }) => text);

test("lines typed in a cut wait in sight, and arrive once and in order", async ({
  game: { ada, bob, clock },
  network,
}) => {
  await clock.receives("ack", () => say(ada, "ok"));
  network.stall();
  await say(ada, "ok");
  await clock.run(3_000);
  await say(ada, "still there?");
  await expect(ada.page.locator(".outbox p")).toHaveText(["ok sending…", "still there? sending…"]);
  await clock.rejoinsWithin(2_000, () => network.admitNew());
  network.release();
  await expect(linesOf(ada)).toHaveText(["ada ok", "ada ok", "ada still there?"]);
  await expect(ada.page.locator(".outbox p")).toHaveCount(0);
  expect(await heardBy(bob)).toEqual(["ok", "ok", "still there?"]);
});

test("a line whose answer alone was lost is not sent again", async ({
  game: { ada, bob, clock },
  network,
}) => {
  network.stall(["down"]);
  network.admitNew();
  // The server strips the mark of direction, so the line does not come back as it was typed.
  await say(ada, "on\u202ece");
  await bob.next("chat");
  await clock.rejoinsWithin(3_000, () => {});
  await say(ada, "end");
  await expect(linesOf(ada)).toHaveText(["ada once", "ada end"]);
  expect(await heardBy(bob)).toEqual(["once", "end"]);
});

test.describe(() => {
  test.use(HIGH_RATES);

  test("a gap that the room's memory cannot fill is named", async ({
    game: { ada, bob, clock },
    network,
  }) => {
    await clock.receives("chat", () => friendSays(bob, "first"));
    network.stall();
    await friendSays(bob, ...Array.from({ length: 32 }, (_, i) => `line ${i}`));
    await clock.rejoinsWithin(8_000, () => network.admitNew());
    await expect(ada.log).toContainText("2 lines missed");
    await expect(linesOf(ada)).toHaveCount(31);
  });
});

test.describe("on a phone", () => {
  test.use({ device: PHONE });

  test("lines said in a cut are all caught up, and marked unread", async ({
    game: { ada, bob, clock },
    network,
  }) => {
    await clock.receives("chat", () => friendSays(bob, "ok"));
    const tab = ada.button("Chat");
    for (const panel of [tab, ada.button("Players")]) {
      await panel.tap();
      await clock.run(300);
    }
    await expect(tab).not.toHaveClass(/unread/);
    network.stall();
    await friendSays(bob, "x", "y", "ok");
    await clock.rejoinsWithin(8_000, () => network.admitNew());
    await expect(linesOf(ada)).toHaveText(["bob ok", "bob x", "bob y", "bob ok"]);
    await expect(tab).toHaveClass(/unread/);
  });
});

test("after Send, typing goes on in the field", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  const field = ada.page.getByRole("textbox", { name: "Chat" });
  await ada.press("t", "h", "i");
  await ada.button("Send").click();
  await ada.page.keyboard.type("in a sec");
  await expect(field).toHaveValue("in a sec");
  await expect(linesOf(ada)).toHaveText(["ada hi"]);
});

test("the admin's announcement shows, and a muted person's lines go", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  bob.send({ type: "chat", text: "rude words" });
  await expect(ada.log).toContainText("rude words");
  await server.admin("rooms/den/mute", { person: "bob", on: true });
  await server.admin("announce", { text: "back in five" });
  await expect(ada.toast).toHaveText("back in five");
  await expect(ada.log).not.toContainText("rude words");
});
