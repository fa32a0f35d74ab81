import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { PageBoard } from "./support/page-board.js";
import { seeded } from "./support/seeded.js";

/** @import { ClientMessage, Settings } from "../../client/web/protocol.js" */
/** @import { Friend } from "./support/friend.js" */

/** @type {Settings} `B1*1B1*1B`, where the first mine and the 1 beyond it prove the next cell safe */
const LANE = {
  rows: 1,
  cols: 9,
  layout: [
    [0, 2],
    [0, 6],
  ],
};

test("a known cell looks like any other until its click, which is drawn with no answer", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(LANE);
  for (const col of [0, 3]) bob.reveal(0, col);
  const ada = await visitor();
  const network = await intercept(ada.page);
  await ada.enter(link, "ada");
  await ada.sees(["B1E1EEEEE"]);
  const hidden = await ada.colourAt(0, 4);
  expect(await ada.colourAt(0, 6)).toBe(hidden);

  network.hold();
  await ada.page.mouse.move(...(await ada.at(0, 4)));
  await ada.page.mouse.down();
  await expect(ada.reader).toContainText("column 4: hidden");
  expect(await ada.colourAt(0, 5)).toBe(await ada.colourAt(0, 7));
  await ada.page.mouse.up();
  await expect(ada.reader).toContainText("column 4: blank");
  expect(await ada.colourAt(0, 4)).toBe(await ada.colourAt(0, 0));
  expect(await ada.colourAt(0, 5)).toBe(await ada.colourAt(0, 3));

  // The host benches her before the move arrives.
  bob.send({ type: "bench", player: (await bob.next("player")).id, on: true, id: 1 });
  await bob.next("ack");
  network.deliver();
  await expect(ada.toast).toContainText(/sit|bench/i);
  await ada.sees(["B1E1EEEEE"]);
});

test("the page draws the cases that it shares with the terminal", async ({ friend }) => {
  const file = new URL("../fixtures/prediction.json", import.meta.url);
  const real = await (await friend(LANE)).state();
  for (const { name, board, cols, steps } of JSON.parse(readFileSync(file, "utf8")).cases) {
    const view = { row: 0, col: 0, rows: board.length, cols: board[0].length };
    const settings = { ...real.settings, rows: view.rows, cols: cols ?? view.cols };
    const state = { ...real, status: /** @type {const} */ ("playing"), board, view, settings };
    const page = new PageBoard(state, 1, () => {});
    for (const { send, receive, shows } of steps) {
      if (send) page.play(send);
      else if (shows) expect(page.rows, name).toEqual(shows);
      else page.receive({ ...state, score: 0, ...receive });
    }
  }
});

/**
 * Sends a message, and gives all that came up to its answer and right after that.
 * @param {Friend} socket
 * @param {ClientMessage} message
 */
async function exchange(socket, message) {
  socket.send(message);
  for (const id of [-1, -2]) await socket.ping(id);
  return socket.inbox.splice(0);
}

test.describe(() => {
  test.use({ config: "limits.messages_per_second = 1000000\nstorage.in_memory = true" });

  test("under delays, refusals, a friend's moves and reconnects no wrong number is drawn", async ({
    friend,
  }) => {
    const { random, below, pick } = seeded(23);
    const [rows, cols] = [8, 10];
    /** @type {[number, number][]} */
    const cells = Array.from({ length: rows * cols }, (_, i) => [Math.floor(i / cols), i % cols]);
    /** @type {[number, number][][]} by game */
    const layouts = [];
    /** @returns {Settings} */
    function nextSettings() {
      layouts.push(cells.filter(() => random() < 0.15));
      return { rows, cols, layout: layouts.at(-1), lives: "unlimited" };
    }
    const bob = await friend(nextSettings());
    const join = { name: "ada", ahead: true, new_token: "a".repeat(32) };
    let socket = await friend(undefined, join);
    /** @type {ClientMessage[]} */
    const up = [];
    const page = new PageBoard(await socket.state(), 2, (move) => up.push(move));
    let down = await exchange(socket, { type: "ping" });
    let drawnEarly = 0;

    const anyMove = () => {
      const [row, col] = cells[below(cells.length)];
      const type = pick(.../** @type {const} */ (["reveal", "reveal", "chord", "flag"]));
      return { type, row, col, on: random() < 0.7 };
    };
    for (let step = 1; step <= 1500; step++) {
      const [dice, isLast] = [below(100), step % 150 === 0];
      if (isLast) {
        while (up.length > 0) down.push(...(await exchange(socket, up.splice(0, 1)[0])));
        down.push(...(await exchange(socket, { type: "ping" })));
        down.splice(0).forEach((message) => page.receive(message));
        expect(page.rows).toEqual((await bob.state()).board);
        page.play(anyMove());
        await exchange(bob, { type: "new_game", settings: nextSettings() });
      } else if (dice < 30) page.play(anyMove());
      else if (dice < 55)
        for (const move of up.splice(0, 1)) {
          const isRefused = random() < 0.1;
          down.push(...(await exchange(socket, isRefused ? { ...move, game: 0 } : move)));
        }
      else if (dice < 92) down.splice(0, below(4)).forEach((message) => page.receive(message));
      else if (dice < 99) await exchange(bob, anyMove());
      else {
        socket = await friend(undefined, join);
        [up.length, down] = [0, await exchange(socket, { type: "sync" })];
        page.rejoin(down.splice(0, down.findIndex(({ type }) => type === "state") + 1));
      }

      const [shown, { grid, state }] = [page.rows, page.mirror];
      for (const [row, col] of cells.filter(([row, col]) => /[B1-8]/.test(shown[row][col]))) {
        const near = layouts[state.game - 1].filter(([r, c]) => Math.hypot(r - row, c - col) < 2);
        const isMine = near.some(([r, c]) => r === row && c === col);
        if (isMine || shown[row][col] !== "B12345678"[near.length])
          throw new Error(`step ${step} drew a wrong number at ${row}, ${col}: ${shown}`);
        drawnEarly += Number(grid.char({ row, col }) === "E");
      }
    }
    expect(drawnEarly).toBeGreaterThan(100);
  });
});
