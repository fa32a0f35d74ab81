// No move that was meant is lost: to a moving mouse, overlapping thumbs, a slow line or a friend.

import { expect, HIGH_RATES, OPENED, SMALL, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { quickHand } from "./support/quick-hand.js";
import { seeded } from "./support/seeded.js";
import { stillPhone } from "./support/touch.js";

/** @import { Friend } from "./support/friend.js" */
/** @import { Visitor } from "./support/visitor.js" */

test.use(HIGH_RATES);

/**
 * Seats ada at a desktop whose clock stands still, so that no answer is ever overdue.
 * @param {Visitor} ada
 * @param {string} link
 */
async function stillDesktop(ada, link) {
  const network = await intercept(ada.page);
  await ada.page.clock.install();
  await ada.enter(link, "ada");
  await ada.stopClock();
  return network;
}

/**
 * Waits until the page has the answers to all that it has sent.
 * @param {Visitor} ada
 * @param {Friend} bob
 */
async function catchUp(ada, bob) {
  const line = String(Math.random());
  await ada.page.getByRole("textbox", { name: "Chat" }).fill(line);
  await ada.press("Enter");
  await bob.next("chat");
  await expect(ada.log).toContainText(line);
}

for (const [seed, line] of /** @type {const} */ ([
  [1, "quick"],
  [2, "slow"],
  [3, "slow"],
])) {
  test(`hand ${seed} wins on a ${line} line with every move that it meant, and no other`, async ({
    link,
    friend,
    visitor,
  }) => {
    const { settings, strokes } = quickHand(seed);
    const [bob, ada] = [await friend(settings), await visitor()];
    const network = await stillDesktop(ada, link);
    const [[left, top], [right]] = [await ada.at(-0.5, -0.5), await ada.at(-0.5, 0.5)];
    for (const { events, waits } of strokes) {
      if (waits) await Promise.all([network.deliver(), catchUp(ada, bob)]);
      if (line === "slow") network.hold();
      for (const [way, button, [x, y]] of events) {
        await ada.page.mouse.move(left + x * (right - left), top + y * (right - left), {
          steps: 2,
        });
        await ada.page.mouse[way]({ button });
      }
    }
    // A right button on a number whose answer has not come sends a flag, which changes nothing.
    const mines = settings.layout.map(String);
    const moves = () =>
      network.moves().filter((it) => it.type !== "flag" || mines.includes(`${it.row},${it.col}`));
    await expect.poll(moves).toMatchObject(strokes.flatMap(({ meant }) => meant));
    network.deliver();
    expect(await bob.next("summary")).toMatchObject({ status: "won", hits: [] });
  });
}

test("the pressed cell follows the mouse, and a release off the board does nothing", async ({
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await visitor();
  const [network, { mouse, clock }] = [await stillDesktop(ada, link), ada.page];
  await mouse.move(...(await ada.at(1, 1)));
  await mouse.down();
  await mouse.move(...(await ada.at(3, 3)));
  await clock.runFor(20);
  expect(await ada.colourAt(3, 3)).toBe(await ada.themeColour("tile-pressed"));
  expect(await ada.colourAt(1, 1)).toBe(await ada.themeColour("tile"));
  await mouse.move(...(await ada.at(4, 3)));
  await mouse.up();

  await mouse.move(5, 5);
  await mouse.down();
  await mouse.down({ button: "right" });
  await mouse.move(...(await ada.at(4, 3)));
  await mouse.up();
  await mouse.up({ button: "right" });
  await ada.click(0, 0, "right");
  await expect.poll(network.moves).toMatchObject([{ type: "flag", row: 0, col: 0 }]);
});

test("on a board that can pan, a slide of two cells is a click and one of three a drag", async ({
  link,
  friend,
  visitor,
}) => {
  await friend({ preset: "world" });
  const ada = await visitor();
  const [network, { mouse, clock }] = [await stillDesktop(ada, link), ada.page];
  /** @type {(from: number, to: number) => Promise<number>} the column that is then at `to` */
  async function slide(from, to) {
    await mouse.move(from, 300);
    await mouse.down();
    await mouse.move(to, 300, { steps: 5 });
    await mouse.up();
    await clock.runFor(200);
    return (await ada.cursor()).col;
  }
  const col = await slide(400, 461);
  await slide(371, 461);
  await mouse.click(461, 300, { button: "middle" });
  await clock.runFor(20);
  expect((await ada.cursor()).col).toBe(col - 3);
  expect(network.moves().filter(({ type }) => type === "reveal")).toMatchObject([{ col }]);
});

test("a chord on its way blocks no neighbour, whether or not it opens them", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  bob.reveal(3, 3);
  const ada = await visitor();
  const network = await stillDesktop(ada, link);
  network.hold();
  await ada.click(1, 2);
  await ada.click(0, 1);
  await ada.click(1, 1, "right");
  await ada.click(2, 0);
  await ada.click(1, 0);
  await expect.poll(network.moves).toMatchObject([
    { type: "chord", row: 1, col: 2 },
    { type: "reveal", row: 0, col: 1 },
    { type: "flag", row: 1, col: 1, on: true },
    { type: "chord", row: 2, col: 0 },
    { type: "chord", row: 1, col: 0 },
  ]);
  network.deliver();
  await expect.poll(async () => (await bob.state()).board[0]).toBe("111B1EE");
});

for (const hand of ["tap", "hold", "mouse", "keys"]) {
  test(`${hand}: for 0.4 s a friend's move changes the meaning of no cell`, async ({
    link,
    friend,
    visitor,
  }) => {
    const bob = await friend(SMALL);
    const { ada, tap, pass, hear, deeds } = await stillPhone(visitor, link);
    /** @type {(row: number, col: number, flags: boolean) => Promise<unknown>} */
    async function press(row, col, flags) {
      if (hand === "mouse") return ada.click(row, col, flags ? "right" : "left");
      if (hand !== "keys") return tap(await ada.at(row, col), flags || hand === "hold" ? 360 : 0);
      return ada.press(..."kkkhhhhhh", ..."j".repeat(row), ..."l".repeat(col), flags ? "f" : " ");
    }
    bob.send({ type: "flag", row: 0, col: 1, on: true });
    await hear(bob);
    await pass(300);
    await press(0, 1, true);
    expect(await deeds()).toMatchObject([{ type: "flag", on: true }]);

    bob.reveal(1, 2);
    await hear(bob);
    await pass(300);
    await press(1, 2, false);
    expect(await deeds()).toMatchObject([{ type: hand === "hold" ? "flag" : "reveal" }]);

    await pass(400);
    await press(0, 1, true);
    await press(1, 2, false);
    expect(await deeds()).toMatchObject([{ type: "flag", on: false }, { type: "chord" }]);
  });
}

test("generated thumbs that overlap, and taps that slide in their cell, all count", async ({
  link,
  friend,
  visitor,
}) => {
  const { random, below } = seeded(1);
  /** @type {[number, number][]} every other column, so that no reveal floods */
  const layout = Array.from({ length: 24 }, (_, i) => [i >> 2, 2 * (i & 3)]);
  await friend({ rows: 7, cols: 8, layout });
  const { ada, touch, pass, deeds } = await stillPhone(visitor, link);
  /** @type {(point: number[], most: number) => number[]} */
  const shifted = (point, most) => point.map((at) => at + most * (2 * random() - 1));
  for (let row = 0; row < 6; row++) {
    const [left, right, lone] = [await ada.at(row, 1), await ada.at(row, 7), await ada.at(row, 3)];
    await touch("touchStart", left);
    await pass(20 + below(60));
    await touch("touchStart", left, right);
    await touch("touchMove", shifted(left, 5), shifted(right, 5));
    await pass(25);
    await touch("touchEnd", left);
    await touch("touchEnd");
    await touch("touchStart", [lone[0] - 6, lone[1]]);
    await touch("touchMove", [lone[0] + 5 + below(12), shifted(lone, 15)[1]]);
    await touch("touchEnd");
    expect(await deeds()).toMatchObject([1, 7, 3].map((col) => ({ type: "reveal", row, col })));
  }
});

test("a tap on the board takes the keyboard from the chat", async ({ link, friend, visitor }) => {
  const bob = await friend(SMALL);
  const { ada, tap } = await stillPhone(visitor, link, { height: 740 });
  await ada.page.clock.resume();
  await ada.button("Chat").tap();
  await ada.page.getByRole("textbox", { name: "Chat" }).fill("hello");
  await ada.button("Send").tap();
  await bob.next("chat");
  await tap(await ada.at(3, 3));
  await expect(ada.board).toBeFocused();
  await ada.sees(OPENED);
  await ada.tap(1, 1);
  await expect(ada.result).toBeVisible();
});
