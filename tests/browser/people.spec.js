// A person stays a person, and is told what has happened to them.

import { rmSync } from "node:fs";
import path from "node:path";
import { expect, SMALL, test } from "./support/fixtures.js";
import { Visitor } from "./support/visitor.js";

/** @import { Settings } from "../../client/web/protocol.js" */

/** @type {Settings} two reveals finish it */
const SPRINT = { mode: "race", rows: 1, cols: 3, layout: [[0, 1]], countdown_s: 0 };

/** @param {Visitor} visitor */
const newTab = async ({ page }) => new Visitor(await page.context().newPage());

test("a watcher of a locked room is told of a mute, and needs no password in a later tab", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL, { password: "sesame" });
  const eve = await visitor();
  await eve.page.goto(link);
  await eve.page.getByLabel("Name").fill("eve");
  await eve.page.getByLabel("Password").fill("sesame");
  await eve.button("Watch").click();
  await expect(eve.board).toBeFocused();
  bob.send({ type: "list_spectators" });
  bob.send({ type: "mute", player: (await bob.next("spectator_list")).spectators[0].id, on: true });
  await expect(eve.toast).toContainText("bob has muted you");

  const later = await newTab(eve);
  await eve.page.goto("about:blank");
  await later.page.goto(link);
  await expect(later.button("Watch")).toBeVisible();
  await expect(later.page.getByLabel("Password")).toBeHidden();
  await later.button("Watch").click();
  await expect(later.page.getByPlaceholder("You are muted")).not.toBeEditable();
});

test("handing the room to someone away warns, and a reopened seat is taken back by name", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await (await visitor()).takeSeat(link, await friend(SMALL));
  (await friend(undefined, { name: "ada" })).leave();
  await expect(bob.players).toHaveText([/bob/, /ada.*away/]);
  await bob.press("m");
  await bob.button("People").click();
  await bob.dialog.getByText("Has a friend lost their seat?").click();
  await bob.button("Let them take it back by name").click();
  await expect(bob.dialog).toContainText("Each empty seat goes to the first");
  await bob.button("Hand the room to ada").click();
  await expect(bob.dialog).toContainText("ada is away, and may not come back");
  await bob.button("Hand over").click();

  const ada = await visitor();
  await ada.page.goto(link);
  await ada.button("I am ada").click();
  await expect(ada.players).toHaveText([/bob/, /ada.*you · host/]);
  await expect(ada.log).toContainText("bob has handed the room to you");
});

test("a link to a name that has passed to another room says so", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  await ada.page.goto("about:blank");
  await server.stop("SIGKILL");
  rmSync(path.join(server.folder, "data"), { recursive: true });
  await server.start();
  const stranger = await friend(SMALL, { name: "zed" });
  await ada.page.goto(link);
  await expect(ada.page.getByRole("alert")).toContainText("Another room has its name now");
  expect((await stranger.state()).players).toHaveLength(1);
  await ada.button("Join that one").click();
  await ada.button("Play").click();
  await expect(ada.players).toHaveText([/zed/, /ada.*you/]);
});

test("a board that was dealt during a cut is announced", async ({ network, friend, visitor }) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(`${network.url}/r/den`, "ada");
  network.stall();
  await ada.page.evaluate(() => dispatchEvent(new Event("offline")));
  await expect(ada.banner).toBeVisible();
  bob.reveal(1, 1);
  bob.send({ type: "new_game" });
  await bob.next("state");
  network.release();
  await expect(ada.log).toContainText("The game that you saw last is over. This is a new board.");
});

test("a race that the host ends has one result on every screen, and a dismissed podium stays away", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await (await visitor()).takeSeat(link, await friend(SPRINT));
  const eve = await friend(undefined, { name: "eve" });
  await expect(bob.players).toHaveCount(2);
  await bob.press("m");
  await bob.button("End the evening").click();
  await bob.button("Dismiss the podium").click();
  await bob.button("Start").click();
  await expect(bob.button("Start")).toBeHidden();
  await bob.click(0, 0);
  for (const col of [0, 2]) eve.reveal(0, col);
  await expect(bob.notice).toContainText("eve has finished");
  await bob.press("n");
  await expect(bob.dialog).toContainText("The places count as they stand");
  await bob.button("End it").click();
  const time = `${(await eve.next("summary")).players[1].seconds?.toFixed(3)} s`;
  await expect(bob.button("Start")).toBeVisible();
  await expect(bob.page.getByRole("region", { name: "Podium" })).toBeHidden();

  await bob.page.reload();
  await expect(bob.board).toBeFocused();
  await bob.press("e");
  await expect(bob.result.locator("tbody tr")).toContainText([time, "50%"]);
  await bob.press("m");
  await bob.button("Past games").click();
  await expect(bob.dialog.getByRole("listitem")).toContainText(time);
});

test("a game of coop takes the podium down too", async ({ link, friend, visitor }) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  const podium = ada.page.getByRole("region", { name: "Podium" });
  bob.send({ type: "end_evening" });
  await expect(podium).toBeVisible();
  bob.reveal(1, 1);
  await expect(ada.result).toContainText("Game lost");
  await expect(podium).toBeHidden();
});
