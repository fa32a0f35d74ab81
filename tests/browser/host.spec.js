import { expect, SMALL, test } from "./support/fixtures.js";

/** @import { Visitor } from "./support/visitor.js" */

/**
 * @param {Visitor} host
 * @param {string} link
 */
async function createRoom(host, link) {
  await host.page.goto(link);
  await host.button("Create it").click();
  await host.page.getByLabel("Name").fill("ada");
  await host.button("Create room").click();
  await expect(host.board).toBeFocused();
  return host;
}

test("the host changes the settings without leaving, and starts a contest", async ({
  link,
  visitor,
}) => {
  const ada = await createRoom(await visitor(), link);
  const eve = await (await visitor()).enter(link, "eve");
  await expect(eve.button("Settings")).toBeHidden();
  await ada.button("Settings").click();
  await ada.dialog.getByLabel("Versus").check();
  await ada.dialog.getByLabel("Board", { exact: true }).selectOption("Custom");
  await ada.dialog.getByLabel("Rows").fill("300");
  await ada.button("Deal a new board").click();
  await expect(ada.dialog.getByRole("alert")).toContainText("at most 256 x 256");
  await ada.dialog.getByLabel("Board", { exact: true }).selectOption("Expert");
  await ada.button("Deal a new board").click();
  await expect(ada.dialog).toHaveCount(0);
  await expect(eve.page.getByText("16 × 30, 99 mines")).toBeVisible();
  await ada.button("Start").click();
  await expect(eve.notice).toHaveText("");
});

test("abandoning a game takes a second yes, and only the host's", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await createRoom(await visitor(), link);
  const eve = await (await visitor()).enter(link, "eve");
  const bob = await friend();
  await ada.press("Space");
  await expect(eve.reader).toContainText("blank");
  await eve.press("n");
  await expect(eve.toast).toHaveText("Only the host can end a game early.");
  await expect(ada.reader).toContainText("blank");
  await ada.press("n");
  await ada.button("Cancel").click();
  await expect(ada.dialog).toHaveCount(0);
  expect((await bob.state()).game).toBe(1);
  await ada.press("n", "Enter");
  await expect(ada.dialog).toHaveCount(0);
  expect((await bob.state()).game).toBe(1);
  await ada.press("n", "Tab", "Enter");
  await expect(eve.reader).toContainText("hidden");
});

test("the host removes a player from the list, and a spectator from the chat", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await createRoom(await visitor(), link);
  const eve = await (await visitor()).enter(link, "eve");
  const heckler = await friend(undefined, { role: "spectator" });
  heckler.send({ type: "chat", text: "boo" });
  for (const name of ["eve", "bob"]) {
    await ada.button(`Remove ${name}`).click();
    await ada.button("Remove").click();
  }
  await expect(eve.page.getByRole("alert")).toHaveText("The host removed you from the room.");
  expect((await heckler.next("error")).code).toBe("kicked");
  await expect(ada.players).toHaveCount(1);
});

test("the host removes a spectator who never spoke, and the room is told of removals", async ({
  link,
  friend,
  visitor,
}) => {
  const owner = await friend(SMALL);
  const ada = await (await visitor()).takeSeat(link, owner);
  const eve = await (await visitor()).enter(link, "eve");
  const lurker = await friend(undefined, { name: "wendy", role: "spectator" });
  await friend(undefined, { name: "tim" });
  await expect(eve.button("1 watching")).toBeDisabled();
  await ada.button("1 watching").click();
  for (const name of ["wendy", "tim"]) {
    await ada.button(`Remove ${name}`).click();
    await ada.button("Remove").click();
    await expect(eve.log).toContainText(`bob removed ${name}`);
  }
  expect((await lurker.next("error")).code).toBe("kicked");
  await expect(eve.players).toHaveCount(2);
  await expect(eve.log).not.toContainText("left");
});

test("a stand-in host is offered only what the server allows, and is shown the owner", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(3, 3);
  bob.send({ type: "new_game" });
  await expect(ada.log).toContainText("bob abandoned the game");
  bob.leave();
  await expect(ada.button("Settings")).toBeVisible();
  await ada.click(3, 3);
  for (const name of ["Settings", "New game", "Remove bob"])
    await expect(ada.button(name)).toBeHidden();
  await expect(ada.players.filter({ hasText: "bob" })).toContainText("owner · away");
  await ada.press("n");
  await expect(ada.toast).toHaveText("Only the room's owner, bob, can end a game early.");
});
