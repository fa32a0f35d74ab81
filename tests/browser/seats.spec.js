import { renameSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, SMALL, test } from "./support/fixtures.js";
import { stopClock } from "./support/stopped-clock.js";
import { Visitor } from "./support/visitor.js";

/**
 * @param {Visitor} ada
 * @param {string} lobby
 */
async function createLockedDen(ada, lobby) {
  await ada.page.goto(lobby);
  await ada.page.getByLabel("Name").fill("ada");
  await ada.page.getByText("More settings").click();
  await ada.page.getByLabel("Room").fill("den");
  await ada.page.getByLabel("Password").fill("sesame");
  await ada.press("Enter");
  await ada.isSoleHost();
}

test("Enter after the password repeats Watch", async ({ link, friend, visitor }) => {
  const bob = await friend(SMALL, { password: "sesame", unlisted: true });
  const eve = await visitor();
  await eve.page.goto(link);
  await eve.page.getByLabel("Name").fill("eve");
  await eve.button("Watch").click();
  await expect(eve.page.getByLabel("Password")).toBeFocused();
  await eve.page.keyboard.type("sesame\n");
  await expect(eve.notice).toHaveText("You are watching.");
  expect((await bob.state()).players).toHaveLength(1);
});

test("watching one's own locked room needs no password, and keeps the seat", async ({
  server,
  link,
  visitor,
}) => {
  const ada = await visitor();
  await createLockedDen(ada, server.url);
  await ada.press("q");
  await expect(ada.page.getByRole("listitem")).toContainText(/den.*Nobody here/);
  await ada.page.goto(`${link}#watch`);
  await expect(ada.notice).toHaveText("You are watching.");
  await ada.button("Take a seat").click();
  await ada.isSoleHost();
});

test("a browser with two free seats offers the choice", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  const context = ada.page.context();
  const second = await new Visitor(await context.newPage()).enter(link, "ada");
  const later = new Visitor(await context.newPage());
  await ada.page.close();
  await second.page.close();
  await later.page.goto(link);
  await expect(later.page.getByRole("button")).toHaveCount(2);
  await later.page.getByRole("button", { name: /^ada / }).click();
  await expect(later.players).toHaveText([/bob/, /ada.*you/, /ada2.*away/]);
  await later.page.reload();
  await expect(later.players).toHaveText([/bob/, /ada.*you/, /ada2.*away/]);
});

test("a game alone takes the name as corrected, and the lobby leads back to it", async ({
  server,
  visitor,
}) => {
  const ada = await visitor();
  await ada.page.goto(server.url);
  await ada.page.getByLabel("Name").fill("a".repeat(33));
  await ada.press("Enter");
  await expect(ada.page.getByText("A name must be 1 to 32")).toBeVisible();
  await ada.page.getByLabel("Name").fill("ada");
  await ada.button("Play alone").click();
  await ada.isSoleHost();
  await ada.press("Space");
  await expect(ada.reader).toContainText("blank");
  const room = path.basename(ada.page.url());
  await ada.press("q");
  await ada.page.getByRole("link", { name: room }).click();
  await ada.isSoleHost();
  await expect(ada.reader).toContainText("blank");
});

test("Back from a new room shows the lobby", async ({ server, visitor }) => {
  const ada = await visitor();
  await createLockedDen(ada, server.url);
  await ada.page.evaluate(() => history.back());
  await expect(ada.button("Play alone")).toBeVisible();
});

test("the lobby makes one room at a time, whatever is pressed", async ({ visitor, network }) => {
  const ada = await visitor();
  const clock = await stopClock(ada.page);
  await ada.page.goto(network.url);
  await ada.page.getByLabel("Name").fill("ada");
  network.stall();
  await ada.press("Enter", "Enter");
  await ada.button("Play alone").dblclick();
  await expect(ada.button("Creating…")).toHaveCount(1);
  expect((await clock.traffic()).sockets).toBe(1);
});

test("a seat outlasts a start on the wrong data directory", async ({ server, visitor }) => {
  const ada = await visitor();
  await createLockedDen(ada, server.url);
  const [data, aside] = ["data", "aside"].map((name) => path.join(server.folder, name));
  await server.stop("SIGTERM");
  renameSync(data, aside);
  await server.start();
  await expect(ada.page.getByText("There is no such room")).toBeVisible();
  await ada.page.reload();
  await expect(ada.page.getByText("If it comes back, so does your seat")).toBeVisible();
  await server.stop("SIGTERM");
  rmSync(data, { recursive: true });
  renameSync(aside, data);
  await server.start();
  await ada.page.reload();
  await ada.isSoleHost();
});

test("with storage blocked there is a game, and its seat outlasts a reload", async ({
  server,
  visitor,
}) => {
  const ada = await visitor();
  await ada.page.addInitScript(() => {
    function refuse() {
      throw new DOMException("The operation is insecure.", "SecurityError");
    }
    for (const area of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, area, { get: refuse });
    Object.assign(window, { BroadcastChannel: refuse });
  });
  await createLockedDen(ada, server.url);
  await ada.page.reload();
  await ada.isSoleHost();
});

test("a spectator of a locked room is the same person after a reload and a restart", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL, { password: "sesame" });
  bob.reveal(1, 1);
  const eve = await visitor();
  await eve.page.goto(link);
  await eve.page.getByLabel("Name").fill("eve");
  await eve.page.getByLabel("Password").fill("sesame");
  await eve.button("Watch").click();
  /** @param {string} text */
  async function say(text) {
    await eve.page.getByRole("textbox", { name: "Chat" }).fill(text);
    await eve.press("Enter");
    await expect(eve.log).toContainText(`eve ${text}`);
  }
  await say("one");
  await eve.page.reload();
  await say("two");
  await server.stop("SIGTERM");
  await expect(eve.banner).toBeVisible();
  await server.start();
  await say("three");
  const { chat } = await (await friend(undefined, { password: "sesame" })).state();
  expect(chat.map(({ by }) => by)).toEqual(Array(3).fill(chat[0].by));
  await eve.button("Replay").click();
  await expect(eve.dialog).toContainText("Replay of game 1");
});

test("the second to create a room is told that it exists now", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await visitor();
  await ada.page.goto(link);
  await ada.button("Create it").click();
  await ada.page.getByLabel("Name").fill("ada");
  await ada.page.getByText("More settings").click();
  await ada.page.getByLabel("Password").fill("sesame");
  const bob = await friend(SMALL);
  await ada.press("Enter");
  await expect(ada.page.getByRole("alert")).toContainText("This room exists now");
  expect((await bob.state()).players).toHaveLength(1);
  await ada.button("Play").click();
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);
});

test("someone who was removed is kept out, also in a new tab", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const eve = await (await visitor()).enter(link, "eve");
  bob.send({ type: "kick", player: (await bob.next("player")).id });
  await expect(eve.page.getByRole("alert")).toHaveText("The host removed you from the room.");
  const again = await eve.page.context().newPage();
  await again.goto(`${link}#watch`);
  await expect(again.getByRole("alert")).toContainText("removed you");
});
