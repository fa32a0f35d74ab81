import { expect, SMALL, test } from "./support/fixtures.js";
import { Friend } from "./support/friend.js";

test("one click starts a game alone, in a room that is not listed", async ({
  server,
  visitor,
  request,
}) => {
  const ada = await visitor();
  await ada.page.goto(server.url);
  await ada.button("Play alone").click();
  await expect(ada.board).toBeFocused();
  await ada.press("Space");
  await expect(ada.reader).toHaveText("Row 8, column 8: blank.");
  expect(await (await request.get(`${server.url}/api/rooms`)).json()).toEqual({ rooms: [] });
});

test("rooms appear as they are made, to play in or to watch", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const ada = await visitor();
  await ada.page.goto(server.url);
  await expect(ada.page.getByText("No room has anyone in it")).toBeVisible();
  await friend(SMALL);
  await expect(ada.page.getByRole("listitem")).toContainText(/Co-op.*den.*4 × 7/);
  await ada.page.getByRole("link", { name: "Play" }).click();
  await ada.page.getByLabel("Name").fill("ada");
  await ada.press("Enter");
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);

  await ada.press("q");
  await ada.page.getByRole("link", { name: "Watch" }).click();
  await expect(ada.notice).toHaveText("You are watching.");
  expect(ada.page.url()).toBe(link);
  await ada.button("Take a seat").click();
  await expect(ada.players).toHaveText([/bob/, /ada.*you/]);
});

test.describe(() => {
  test.use({ config: '[[rooms]]\nname = "hall"' });

  test("rooms with people come first, and a stranger's empty one is left out", async ({
    server,
    friend,
    visitor,
  }) => {
    (await Friend.join(server, "left", { name: "tim", create: SMALL })).leave();
    await friend(SMALL);
    const { page } = await visitor();
    await page.goto(server.url);
    await expect(page.getByRole("listitem")).toHaveText([
      /den.*WatchPlay/,
      /hall.*Nobody herePlay/,
    ]);
  });
});

test("the form makes the room that it describes", async ({ server, friend, visitor }) => {
  const ada = await visitor();
  const { page } = ada;
  await page.goto(server.url);
  await page.getByLabel("Name").fill("ada");
  await page.getByText("More settings").click();
  await page.getByLabel("Room").fill("Den");
  await page.getByLabel("Board", { exact: true }).selectOption("Custom");
  await page.getByLabel("Rows").fill("10");
  await page.getByLabel("Columns").fill("12");
  await page.getByLabel("Mines", { exact: true }).fill("120");
  await page.getByLabel("Lives", { exact: true }).selectOption("2");
  await page.getByLabel("No guessing").check();
  await page.getByLabel("Password").fill("sesame");
  await ada.button("Create room").click();
  await expect(page.getByText("Mines must be 0 to 119")).toBeVisible();
  await page.getByLabel("Mines", { exact: true }).fill("15");
  await ada.button("Create room").click();
  await ada.isSoleHost();
  await expect(page.getByText("No guessing")).toBeVisible();

  await expect(friend()).rejects.toThrow(/password/);
  const { settings } = await (await friend(undefined, { password: "sesame" })).state();
  expect(settings).toMatchObject({ rows: 10, cols: 12, mines: 15, lives: 2, no_guess: true });
});

test("a room's name is refused beside its field, and the first form begins kindly", async ({
  server,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await visitor();
  await ada.page.goto(server.url);
  await ada.page.getByLabel("Name").fill("ada");
  const room = ada.page.getByLabel("Room");
  await expect(room).toBeHidden();
  await ada.page.getByText("More settings").click();
  await room.fill("den");
  await ada.press("Enter");
  await expect(room).toHaveAccessibleDescription(/There is a room called den/);
  await room.fill("My room");
  await ada.press("Enter");
  await expect(room).toHaveAccessibleDescription(/cannot have a space. Try my-room/);
  await room.fill("my-room ");
  await ada.press("Enter");
  await expect(ada.board).toBeFocused();
  const { settings } = await (await Friend.join(server, "my-room", { name: "bob" })).state();
  expect(settings).toMatchObject({ mode: "coop", lives: 3, no_guess: true });
});

test("the form knows each of the server's presets", async ({ server, visitor }) => {
  const ada = await visitor();
  for (const preset of /** @type {const} */ ([
    "beginner",
    "intermediate",
    "expert",
    "party",
    "world",
    "duel",
  ])) {
    /** @type {import("../../client/web/protocol.js").Settings} */
    const create = preset === "duel" ? { mode: "flags" } : { preset };
    await Friend.join(server, preset, { name: "bob", create }).then((bob) => bob.leave());
    await ada.enter(`${server.url}/r/${preset}`, "ada");
    await expect(ada.button("Settings")).toBeVisible();
    await ada.press("o");
    await expect(ada.dialog.getByLabel("Board", { exact: true })).toHaveValue(preset);
  }
});

test("the form keeps what was chosen, and brings defaults to the rest", async ({
  server,
  visitor,
}) => {
  const { page } = await visitor();
  await page.goto(server.url);
  await page.getByText("More settings").click();
  const [board, lives] = [
    page.getByLabel("Board", { exact: true }),
    page.getByLabel("Lives", { exact: true }),
  ];
  /** @param {string} name */
  const mode = (name) => page.getByRole("radio", { name }).check();
  await mode("Flags");
  await expect(board).toHaveValue("duel");
  await mode("Co-op");
  await board.selectOption("Party");
  await expect(lives).toHaveValue("5");
  await lives.selectOption("2");
  await board.selectOption("Expert");
  await expect(lives).toHaveValue("2");

  await board.selectOption("Custom");
  await page.getByLabel("Rows").fill("20");
  await page.getByLabel("Columns").fill("25");
  await page.getByLabel("No guessing").check();
  await page.getByLabel("Freeze").fill("7");
  await mode("Flags");
  await expect(page.getByLabel("No guessing")).not.toBeChecked();
  await mode("Versus");
  await expect(board).toHaveValue("custom");
  await expect(page.getByLabel("No guessing")).toBeChecked();
  await expect(page.getByLabel("Freeze")).toHaveValue("7");
  await board.selectOption("Beginner");
  await board.selectOption("Custom");
  await expect(page.getByLabel("Rows")).toHaveValue("20");
  await expect(page.getByLabel("Columns")).toHaveValue("25");
});
