import jsQR from "jsqr";
import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { playOut, scoutDaily } from "./support/solving.js";

/** @import { Visitor } from "./support/visitor.js" */

/**
 * @param {Visitor} visitor
 * @param {string[]} cleared
 */
async function tapAllSafeCells(visitor, cleared) {
  const shown = await visitor.readBoard();
  for (const [row, line] of cleared.entries())
    for (const { index: col } of line.matchAll(/[B1-8]/g))
      if (shown[row][col] === "E" && !(await visitor.result.isVisible()))
        await visitor.tap(row, col);
}

/** @param {Visitor} visitor at the lobby */
async function readCode({ page }) {
  await page.getByRole("button", { name: "Your records" }).click();
  await page.getByRole("button", { name: "Show my code" }).click();
  const { side, pixels } = await page
    .getByRole("img", { name: "QR code" })
    .evaluate((/** @type {HTMLCanvasElement} */ qr) => {
      const side = 4 * qr.width;
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(side, side).getContext("2d")
      );
      pen.imageSmoothingEnabled = false;
      pen.drawImage(qr, 0, 0, side, side);
      return { side, pixels: [...pen.getImageData(0, 0, side, side).data] };
    });
  return jsQR.default(new Uint8ClampedArray(pixels), side, side)?.data ?? "";
}

test("a daily played on a phone is found in a terminal after a crash, with its rank", async ({
  server,
  visitor,
  terminal,
}) => {
  const [cleared, ada] = await Promise.all([scoutDaily(server), visitor(PHONE)]);
  await ada.page.goto(server.url);
  await ada.page.getByRole("button", { name: "Beginner 1 finished" }).tap();
  await ada.page.getByLabel("Name in the ranking").fill("ada");
  await ada.press("Enter");
  await ada.button("Start").tap();
  await expect(ada.page.getByRole("timer", { name: "Countdown" })).toBeVisible();
  await ada.page.reload();
  await expect(ada.board).toBeFocused();
  await expect(ada.notice).not.toContainText("ready");
  await tapAllSafeCells(ada, cleared);
  await expect(ada.result).toContainText(/: place [12] of 2. Streak: 1 day/);
  await ada.button("Rankings").tap();
  await expect(ada.dialog.getByRole("row")).toHaveCount(3);
  await expect(ada.dialog.getByRole("row", { name: "you" })).toContainText("ada");

  await ada.page.goto(server.url);
  await expect(ada.page.getByRole("button", { name: /^Beginner .* of 2/ })).toBeVisible();
  const code = await readCode(ada);
  await server.stop("SIGKILL");
  await server.start();
  const adopting = terminal("profile", code);
  expect([await adopting.quit(), adopting.printed]).toEqual([
    0,
    expect.stringContaining("You are ada"),
  ]);
  const ranking = terminal("daily", server.url, "--ranking");
  await ranking.quit();
  expect(ranking.printed).toMatch(/beginner: .* place [12] of 2/);
});

test("a code asks before it replaces a browser's profile, and forgetting ends it", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const profile = "b".repeat(32);
  const bob = await friend({ preset: "expert" }, { profile });
  bob.reveal(8, 15);
  bob.send({ type: "new_game" });
  await bob.next("abandoned");
  const ada = await visitor();
  await ada.page.goto(`${server.url}/#profile=${profile}`);
  await expect(ada.dialog).toContainText("Play as bob?");
  expect(ada.page.url()).toBe(`${server.url}/`);
  await Promise.all([ada.page.waitForEvent("load"), ada.button("Use it").click()]);
  await ada.button("Your records").click();
  await expect(ada.page.getByRole("region", { name: "Expert" })).toContainText("0 of 1");
  await ada.button("Forget me").click();
  await Promise.all([
    ada.page.waitForEvent("load"),
    ada.dialog.last().getByRole("button", { name: "Forget me" }).click(),
  ]);
  await ada.page.goto(link);
  await ada.page.goto(`${server.url}/#profile=${profile}`);
  await expect(ada.dialog).toContainText("knows no such profile");
});

test("a best time is told, charted and kept with its replay", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  const profile = "b".repeat(32);
  const bob = await friend({ preset: "beginner", no_guess: true }, { profile });
  for (let won = 0; won < 2; bob.send({ type: "new_game" })) {
    bob.reveal(4, 4);
    if ((await playOut(bob)).status === "won" && ++won === 2) break;
  }
  const { games } = await (
    await fetch(`${server.url}/api/me`, { headers: { Authorization: `Bearer ${profile}` } })
  ).json();
  const wins = games.filter((/** @type {{ won: boolean }} */ { won }) => won);
  const ada = await visitor();
  await ada.page.addInitScript(
    ([key, secret]) => localStorage.setItem(key, secret),
    [`${server.url}/ profile`, `"${profile}"`],
  );
  await Promise.all([ada.page.waitForResponse("**/api/me"), ada.takeSeat(link, bob)]);
  await expect(ada.result.getByText("A new best time: Beginner, no guessing!")).toHaveCount(
    Number(games[0].best),
  );
  await ada.press("m");
  await ada.button("Your records").click();
  await expect(ada.dialog.getByRole("figure")).toContainText(
    `2 wins, first ${wins.at(-1).seconds.toFixed(3)} s, latest ${wins[0].seconds.toFixed(3)} s`,
  );
  await ada.dialog.getByRole("button", { name: /^Best/ }).click();
  await expect(ada.dialog.last()).toContainText("Replay of game");
});

test("the review opens before the blunder, proves it, and deals the board again", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await (await visitor(PHONE)).takeSeat(link, await friend(SMALL));
  await ada.tap(3, 3);
  await ada.tap(1, 1);
  await ada.button("Review").tap();
  const review = ada.page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("Next: A blunder");
  await expect(review).toContainText("Row 1, column 1 is a mine, by the lit numbers.");
  await expect(ada.page.locator(".ticks .blunder")).toHaveCount(1);
  await ada.button("Next mistake").tap();
  await expect(review).toContainText("Solved 1 of 7 3BV");
  await ada.button("Previous mistake").tap();
  await expect(review).toContainText("Next: A blunder");
  await ada.button("As a race").tap();
  await expect(ada.dialog).toHaveCount(0);
  await expect(ada.page.locator(".facts")).toContainText("Race");
});

test("the review shows a chord as one, and a dealt board as safe before its first reveal", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).takeSeat(link, bob);
  await ada.click(3, 3);
  await ada.click(1, 0, "right");
  await ada.click(2, 0);
  await ada.button("Review").click();
  const review = ada.page.getByRole("region", { name: "Review" });
  await expect(review).toContainText(
    "A chord, on 1 wrong flag. A blunder: its flags could not all be right.",
  );
  await ada.press("Escape");

  await ada.button("Settings").click();
  await ada.dialog.getByLabel("Board", { exact: true }).selectOption("Custom");
  await ada.dialog.getByLabel("Mines", { exact: true }).fill("27");
  await ada.button("Deal a new board").click();
  await expect(ada.notice).toContainText("The first is safe");
  await ada.click(3, 3);
  await ada.button("Review").click();
  await expect(review).toContainText("Solved");
  await ada.press("Home");
  await expect(review).toContainText("Proved safe.The mines are dealt after the first reveal");
});

test("clicks that change nothing count, but not the first button of a chord", async ({
  link,
  friend,
  visitor,
}) => {
  const ada = await (await visitor()).takeSeat(link, await friend(SMALL));
  const eve = await friend(undefined, { name: "eve", role: "spectator" });
  await ada.click(3, 3);
  await ada.sees(OPENED);
  await ada.click(3, 0);
  await ada.click(3, 0, "right");
  await ada.click(0, 0, "middle");
  await ada.click(1, 5, "right");
  await ada.click(1, 5);
  const { mouse } = ada.page;
  await mouse.move(...(await ada.at(2, 1)));
  for (const button of /** @type {const} */ (["right", "left"])) await mouse.down({ button });
  for (const button of /** @type {const} */ (["right", "left"])) await mouse.up({ button });
  await ada.click(1, 1);
  expect((await eve.next("summary")).players).toMatchObject([{ moves: 3, clicks: 8 }]);
});

test("a game says when it stops being ranked, and the list marks it", async ({
  server,
  visitor,
}) => {
  const ada = await visitor();
  await ada.page.goto(server.url);
  await ada.button("Play alone").click();
  await ada.settled();
  await ada.press("Space");
  await expect(ada.reader).toContainText("blank");
  await ada.press("n");
  await expect(ada.dialog).toContainText("your streak ends");
  await ada.press("Escape", "i");
  await expect(ada.toast).toContainText("With a hint, this game sets no record");
  await ada.press("F2");
  await expect(ada.notice).toContainText("Reveal any cell");
  await ada.press("m");
  await ada.button("Your records").click();
  await expect(ada.dialog.getByRole("row", { name: "unranked" })).toContainText("Abandoned");
});
