// A newcomer's way in: the door, the lesson, and the proofs that are drawn in a game.

import { expectAccessible } from "./support/axe.js";
import { expect, PHONE, SMALL, test } from "./support/fixtures.js";
import { PREFIX, proxyWithPrefix } from "./support/prefix-proxy.js";
import { fingers } from "./support/touch.js";

/** @import { Visitor } from "./support/visitor.js" */

const OFFER = "New to Minesweeper? Learn it in a minute";

/**
 * Where a cell is on a canvas that shows its whole board.
 * @param {Visitor} visitor
 * @param {number[]} size
 * @param {number[]} cell
 */
async function spot({ dialog }, [rows, cols], [row, col]) {
  const canvas = dialog.locator("canvas").first();
  await expect(canvas).not.toHaveAttribute("aria-busy");
  const box = await canvas.evaluate((it) => it.getBoundingClientRect().toJSON());
  const side = Math.min(54, (box.width - 16) / cols, (box.height - 16) / rows);
  const x = box.x + box.width / 2 + (col + 0.5 - cols / 2) * side;
  return [x, box.y + box.height / 2 + (row + 0.5 - rows / 2) * side];
}

test("a first visit on a phone leads through the lesson, with a mistake, into the room", async ({
  server,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await visitor({ ...PHONE, deviceScaleFactor: 1 });
  const { page, dialog } = ada;
  await page.goto(`http://127.0.0.1:${await proxyWithPrefix(server.port)}${PREFIX}/r/den`);
  await expect(page.getByRole("heading")).toHaveText("Minesweeper with friends");
  await expect(page.getByText("bob is in. Together, open every cell")).toBeVisible();
  await page.getByLabel("Name").fill("ada");
  await ada.button(OFFER).tap();

  const touch = await fingers(page);
  let size = [4, 5];
  /** @type {(row: number, col: number, then: string, heldMs?: number) => Promise<void>} */
  const press = async (row, col, then, heldMs = 0) => {
    const [x, y] = await spot(ada, size, [row, col]);
    if (heldMs > 0) {
      await touch("touchStart", [x, y]);
      await page.waitForTimeout(heldMs);
      await touch("touchEnd");
    } else await page.touchscreen.tap(x, y);
    await expect(dialog).toContainText(then);
  };
  await press(1, 1, "hold your finger on it");
  // Any sooner, it would be taken for the second half of a double tap, and be no mistake.
  await page.waitForTimeout(350);
  await press(3, 3, "That was a mine! The 1");
  await expectAccessible(page, "a mistake in the lesson");
  await press(3, 3, "it has its mine", 400);
  await press(3, 4, "Cleared!");
  await ada.button("Next").tap();
  size = [4, 3];
  await press(2, 0, "Flag both", 400);
  await press(2, 2, "Tap the number", 400);
  await press(2, 1, "That is a chord");

  await ada.press("Enter", "ArrowDown");
  await expect(dialog).toContainText("Space opens a cell");
  await expect(ada.board).not.toHaveAttribute("aria-busy");
  await ada.press(" ", "h", "h", " ", "l", "l", "l", "l", " ");
  await ada.button("Go to den").tap();
  await expect(ada.board).toBeFocused();
  await expect(ada.gauge("Cleared")).toBeVisible();
});

test("the lesson can be left, and is not offered to one who has played", async ({
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await visitor();
  await ada.page.goto(link);
  const picture = await ada.page.locator("[property='og:image']").getAttribute("content");
  expect((await fetch(picture ?? "")).headers.get("content-type")).toBe("image/png");
  await ada.page.route("**/part-*", (route) => route.abort(), { times: 1 });
  await ada.button(OFFER).click();
  await expect(ada.dialog).toContainText("Not loaded");
  await ada.press("Escape");
  await ada.button(OFFER).click();
  await expect(ada.dialog).toContainText("Click a cell to open it.");
  await ada.press("Escape");
  await ada.enter(link, "ada");
  const second = await ada.page.context().newPage();
  await second.goto(link);
  await expect(second.getByLabel("Name")).toHaveValue("ada");
  await expect(second.getByText(OFFER)).toHaveCount(0);
});

test("a hint lights its numbers, and one press after a mine shows why it was one", async ({
  link,
  friend,
  visitor,
}) => {
  await friend({ ...SMALL, lives: 3 });
  const ada = await (await visitor()).enter(link, "ada");
  const lit = await ada.themeColour("hint");
  /** @type {(row: number, col: number) => Promise<string>} beside the digit, on its disc */
  const disc = async (row, col) => {
    const [x, y] = await ada.at(row, col);
    return ada.colourAtPoint([x - 19, y]);
  };
  await ada.click(3, 3);
  await ada.goTo(0, 1);
  expect(await disc(2, 2)).not.toBe(lit);
  await ada.press("i");
  await expect(ada.notice).toContainText("Safe. The 1");
  await expect.poll(() => disc(2, 2)).toBe(lit);

  await ada.click(1, 5);
  await ada.button("Why?").click();
  await expect(ada.notice).toContainText(
    "The 1 at its lower left has no other place for its mine.",
  );
  await expect.poll(() => disc(2, 4)).toBe(lit);
  await ada.click(0, 5);
  await expect.poll(() => disc(2, 4)).not.toBe(lit);
});

test("in the review, keys and a tap point at a cell, and a pinch leaves its proof", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor({ ...PHONE, deviceScaleFactor: 1 })).enter(link, "ada");
  bob.reveal(3, 3);
  bob.reveal(1, 1);
  await ada.button("Why was it a mine?").tap();
  await expect(ada.result).toContainText("has no other place for its mine.");
  await ada.button("Review").tap();
  await expect(ada.dialog).toContainText("Row 1, column 1 is a mine");
  await ada.press("Shift+ArrowUp");
  await expect(ada.dialog).toContainText("Row 0, column 1 is safe");
  const [x, y] = await spot(ada, [4, 7], [1, 5]);
  await ada.page.touchscreen.tap(x, y);
  await expect(ada.dialog).toContainText("Row 1, column 5 is a mine");

  const touch = await fingers(ada.page);
  await touch("touchStart", [x - 90, y + 40], [x - 50, y + 40]);
  await touch("touchMove", [x - 120, y + 40], [x - 20, y + 40]);
  await touch("touchEnd");
  await ada.press("k");
  await expect(ada.dialog).toContainText("Row 0, column 5 is safe");
});
