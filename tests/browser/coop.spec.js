import { readFile } from "node:fs/promises";
import { expect, OPENED, SMALL, test } from "./support/fixtures.js";

test("the terminal's keys play, chat and ask for a rematch", async ({ link, friend, visitor }) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  await expect(ada.reader).toHaveText("Row 2, column 3: hidden.");
  await ada.press("Space");
  await expect(ada.reader).toHaveText("Row 2, column 3: blank.");
  await ada.press("k", "h", "ArrowLeft", "f");
  await expect(ada.reader).toHaveText("Row 1, column 1: flag.");
  await ada.press("l", "Enter", "t");
  await ada.page.keyboard.type("flag the left one\n");
  expect(await bob.next("chat")).toMatchObject({ name: "ada", text: "flag the left one" });
  await expect(ada.board).toBeFocused();
  expect((await bob.state()).board).toEqual(["E11B1EE", "EF1B1EE", "111B111", "BBBBBBB"]);

  await ada.press("?");
  await expect(ada.dialog).toContainText("Reveal; on a number, chord");
  await ada.press("Escape");
  await expect(ada.dialog).toHaveCount(0);
  await ada.press("Shift+L", "h", "Space");
  await expect(ada.notice).toHaveText("Game lost: you hit a mine at row 1, column 5.");
  await ada.press("n");
  await expect(ada.notice).toContainText("Reveal any cell to begin");
});

test("a click into the chat keeps the keys there, line after line", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  await ada.page.getByRole("textbox", { name: "Chat" }).click();
  await ada.page.keyboard.type("hello\nwait for me\n");
  await expect(ada.log).toContainText("ada wait for me");
  expect((await bob.state()).status).toBe("waiting");
});

test("hints alone clear a no-guess board, and the others see who took them", async ({
  link,
  friend,
  visitor,
}) => {
  await friend({ rows: 6, cols: 6, mines: 7, no_guess: true, seed: 3 });
  const ada = await (await visitor()).enter(link, "ada");
  const eve = await (await visitor()).enter(link, "eve");
  do {
    await ada.press("i");
    await expect(ada.notice).toContainText(/^Safe\. \w+/);
    await ada.press("Space");
    await expect(ada.notice).not.toContainText("Safe.");
  } while ((await ada.gauge("Cleared").textContent()) !== "100%");
  await expect(eve.notice).toHaveText("Game won: the board is clear!");
  await expect(eve.log).toContainText("ada took a hint");
  await expect(eve.result).toContainText("3BV/s");
});

test("a chord with a wrong flag shows everyone the mine, the flag and who it was", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(3, 3);
  bob.send({ type: "flag", row: 0, col: 1, on: true });
  bob.send({ type: "chord", row: 1, col: 2 });
  await expect(ada.result).toContainText("bob hit a mine at row 1, column 1");
  await expect(ada.result).toContainText(
    "It could have been avoided: that move was certain to hit a mine",
  );
  await ada.sees(["EW1B1EE", "EX1B1ME", "111B111", "BBBBBBB"]);
  await expect.poll(() => ada.colourAt(0, 1)).toBe(await ada.themeColour("danger"));
});

test("a loss to a forced guess gives the odds", async ({ link, friend, visitor }) => {
  const bob = await friend({ rows: 2, cols: 4, layout: [[0, 0]] });
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(0, 3);
  bob.reveal(0, 0);
  await expect(ada.result).toContainText("A guess was forced: that move had a risk of 50%");
});

test("the last game can still be read and replayed after an instant rematch", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(3, 3);
  bob.reveal(1, 5);
  await bob.next("summary");
  bob.send({ type: "new_game" });
  await expect(ada.result).toContainText("Previous game");
  await expect(ada.result).toContainText("bob hit a mine at row 1, column 5");
  await ada.click(3, 3);
  await ada.sees(OPENED);
  await ada.button("Replay").click();
  await expect(ada.dialog).toContainText("bob reveals row 1, column 5");
  await ada.press("Escape");
  await ada.button("Dismiss").click();
  await expect(ada.result).toBeHidden();
});

test("a locked room's replay plays, steps, slides and downloads", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL, { password: "sesame" });
  bob.reveal(3, 3);
  bob.send({ type: "flag", row: 1, col: 1, on: true });
  bob.reveal(1, 5);
  await bob.next("summary");
  const ada = await visitor({ reducedMotion: "reduce" });
  await ada.page.goto(link);
  await ada.page.getByLabel("Password").fill("sesame");
  await ada.page.getByLabel("Name").fill("ada");
  await ada.press("Enter");
  await expect(ada.result).toBeVisible();
  await ada.press("r");
  await expect(ada.dialog).toContainText("3 / 3");
  await expect(ada.button("Play")).toBeVisible();
  const picture = () =>
    ada.dialog.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());

  const slider = ada.dialog.getByRole("slider");
  await slider.fill("0");
  await expect(ada.dialog).toContainText("The start");
  await ada.page.evaluate(() => new Promise(requestAnimationFrame));
  const hidden = await picture();
  await ada.press("ArrowRight", "ArrowRight");
  await expect(ada.dialog).toContainText("bob flags row 1, column 1");
  await expect.poll(picture).not.toBe(hidden);
  await ada.press("Home");
  await expect.poll(picture).toBe(hidden);

  const download = ada.page.waitForEvent("download");
  await ada.page.getByRole("link", { name: "Download" }).click();
  const file = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(file).toMatchObject({ format: 1, room: "den", mines: SMALL.layout });
});

test("the last result and its replay are there after a reload", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  bob.reveal(1, 5);
  await bob.next("summary");
  bob.send({ type: "new_game" });
  await bob.state();
  const ada = await (await visitor()).enter(link, "ada");
  await ada.button("Show the result").click();
  await expect(ada.result).toContainText("bob hit a mine at row 1, column 5");
  await ada.page.reload();
  await expect(ada.board).toBeFocused();
  await ada.press("e");
  await expect(ada.result).toContainText("bob hit a mine at row 1, column 5");
  await ada.press("r");
  await expect(ada.dialog).toContainText("Replay of game 1");
});
