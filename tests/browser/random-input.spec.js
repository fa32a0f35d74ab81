// Random gestures, keys and messages on a phone. What counts as deliberate is judged from what the
// canvas painted and when, not from the page's own idea of it.

import { expect, HIGH_RATES, test } from "./support/fixtures.js";
import { seeded } from "./support/seeded.js";
import { stillPhone } from "./support/touch.js";

/** @import { ClientMessage } from "../../client/web/protocol.js" */

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 80);
/** So that a page that ignores everything does not pass. */
const LEAST_MOVES = 8;
const [ROWS, COLS] = [32, 48];
/** Nobody aims faster than this at a board that has stopped, or at a new one. */
const AIM_MS = { stopped: 100, fresh: 300 };
/** Anybody has seen a change by then, a flood's ripple included. */
const SEEN_MS = 800;
/** Nearer than this to the canvas's edge, a tap may be beside the board. */
const EDGE = 9;

/**
 * @typedef {object} Painted
 * @property {string} pose
 * @property {number} since when the cells were first painted there
 * @property {number} pitch
 * @property {number[]} origin where on the screen the buffer's first slot would be
 * @property {number[]} slots the buffer's size in cells; a cell's slot is its place modulo that
 */

/** Runs in the page, and notes where each frame puts the buffer of cells. */
function watchCanvas() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const painted = { pose: "", since: 0, pitch: 0 };
  let frameAt = -1;
  Object.assign(window, { painted });
  /**
   * @this {CanvasRenderingContext2D}
   * @param {HTMLCanvasElement} image
   * @param {number[]} at
   */
  function noting(image, ...at) {
    if (!this.canvas.isConnected) painted.pitch = image.width;
    else if (at.length === 8 && frameAt !== performance.now()) {
      frameAt = performance.now();
      const { x, y } = this.canvas.getBoundingClientRect();
      const origin = [x + at[4] - at[0], y + at[5] - at[1]];
      const slots = [image.width / painted.pitch, image.height / painted.pitch];
      // The buffer is put down in up to four parts, a whole buffer apart.
      const sides = [image.width, image.height];
      const wrapped = origin.map((it, i) => ((it % sides[i]) + sides[i]) % sides[i]);
      const pose = String([wrapped, slots, painted.pitch]);
      if (pose !== painted.pose) Object.assign(painted, { pose, origin, slots, since: frameAt });
    }
    if (at.length === 2 || !this.canvas.isConnected) frameAt = -1;
    Reflect.apply(drawImage, this, [image, ...at]);
  }
  Object.assign(CanvasRenderingContext2D.prototype, { drawImage: noting });
}

test.use(HIGH_RATES);

test("random gestures, keys and messages make each deliberate move and no other, on the cell aimed at", async ({
  link,
  friend,
  visitor,
}) => {
  const { random, below, pick } = seeded(SEED);
  const cell = () => ({ row: below(ROWS), col: below(COLS) });

  /** @type {[number, number][]} */
  const layout = [];
  for (let i = 0; i < ROWS * COLS; i++)
    if (random() < 0.2) layout.push([Math.floor(i / COLS), i % COLS]);
  const settings = { rows: ROWS, cols: COLS, layout, lives: 99 };
  const bob = await friend(settings);
  const phone = await stillPhone(visitor, link, { prepare: watchCanvas });
  const { ada, touch, tap, pass, hear, deeds } = phone;
  const { page } = ada;
  const box = await ada.board.evaluate((it) => it.getBoundingClientRect().toJSON());
  const somewhere = () => [box.x + 5 + below(box.width - 10), box.y + 5 + below(box.height - 10)];
  /** @returns {Promise<Painted & { now: number }>} */
  const look = () => page.evaluate("({ ...painted, now: performance.now() })");
  let [moves, freshAt, playedAt] = [0, -Infinity, -Infinity];

  /**
   * The move that a deliberate press on a cell must make.
   * @param {string} char
   * @param {boolean} flags
   */
  function movesOn(char, flags) {
    if (char === "E") return [{ type: flags ? "flag" : "reveal" }];
    return char === "F" && flags ? [{ type: "flag", on: false }] : [];
  }

  /** @param {number[]} point */
  async function aimedTap(point, heldMs = pick(30, 90, 420), meanwhile = async () => {}) {
    const [before, { board }] = [await look(), await bob.state()];
    const playedBefore = playedAt;
    await touch("touchStart", point);
    await meanwhile();
    await pass(heldMs);
    const after = await look();
    await touch("touchEnd");
    const made = await deeds();
    const atRest =
      before.now - after.since >= AIM_MS.stopped && before.now - freshAt >= AIM_MS.fresh;
    if (!atRest || before.pitch < 16) expect(made).toEqual([]);
    expect(made.length).toBeLessThan(2);
    const under = point.map((at, i) => Math.floor((at - before.origin[i]) / before.pitch));
    const slotOf = (/** @type {number[]} */ pos) =>
      pos.map((it, i) => (it + before.slots[i]) % before.slots[i]);
    const isLong = after.now - before.now >= 350;
    for (const move of made) {
      expect([isLong ? "flag" : "reveal", "chord"]).toContain(move.type);
      const { row, col } = /** @type {ClientMessage & { type: "reveal" }} */ (move);
      expect(slotOf([col, row])).toEqual(slotOf(under));
    }

    const [x, y] = point;
    const margin = Math.min(x - box.left, box.right - x, y - box.top, box.bottom - y);
    // A friend who is followed takes the board along, also from under a finger.
    const movedAt = playedAt === playedBefore ? before.since : after.since;
    const seenFor = before.now - Math.max(movedAt, freshAt, playedBefore);
    playedAt = after.now;
    if (seenFor < SEEN_MS || margin < EDGE || before.pitch < 16) return made;
    await pass(20);
    const { row, col } = await ada.cursor();
    expect(slotOf([col, row])).toEqual(slotOf(under));
    const char = board[row][col];
    expect(made).toMatchObject(/[1-8]/.test(char) ? [{ type: "chord" }] : movesOn(char, isLong));
    moves += made.length;
    return made;
  }

  /**
   * @param {number} restMs before the first step
   * @param {number} stepMs
   * @param {number} stride in pixels
   */
  async function drag(restMs, stepMs, stride) {
    const [[x, y], angle] = [somewhere(), random() * 2 * Math.PI];
    await touch("touchStart", [x, y]);
    await pass(restMs);
    for (let far = stride; far <= 5 * stride; far += stride) {
      await pass(stepMs);
      await touch("touchMove", [x + far * Math.cos(angle), y + far * Math.sin(angle)]);
    }
    await touch("touchEnd");
  }

  async function friendPlays() {
    const { row, col } = cell();
    bob.send(
      pick(
        { type: "reveal", row, col },
        { type: "flag", row, col, on: true },
        { type: "cursor", row, col },
      ),
    );
    await hear(bob);
    playedAt = (await look()).now;
  }

  async function friendDeals(lives = 99) {
    bob.send({ type: "new_game", settings: { ...settings, lives } });
    await hear(bob);
    freshAt = (await look()).now;
  }

  /** @type {Record<string, () => Promise<unknown>>} */
  const steps = {
    tap: () => aimedTap(somewhere()),
    async "look, then tap"() {
      await pass(1_000);
      const [x, y] = somewhere();
      const slide = async () => void (await touch("touchMove", [x + below(13) - 6, y + below(7)]));
      await aimedTap([x, y], pick(30, 90, 420), slide);
    },
    "tap while a friend plays": () =>
      pass(pick(20, 1_000)).then(() => aimedTap(somewhere(), 90, friendPlays)),
    "tap while a friend deals": () => aimedTap(somewhere(), pick(90, 420), friendDeals),
    async "double tap"() {
      const point = somewhere();
      const [first] = await aimedTap(point, 30);
      await hear(bob);
      await pass(pick(60, 200));
      const second = await aimedTap(point, 30);
      if (first?.type === "reveal") expect(second.map(({ type }) => type)).not.toContain("chord");
    },
    drag: () => drag(0, 60, 10 + below(30)),
    "flick, then tap": () =>
      drag(0, 16, 25)
        .then(() => pass(80 + below(270)))
        .then(() => aimedTap(somewhere())),
    "rest, then drag": () => drag(400, 40, 15),
    creep: () => drag(0, 280, 7),
    async pinch() {
      const [[, y], spread] = [somewhere(), pick(20, 40, 120, 160)];
      await touch("touchStart", [120, y]);
      await pass(pick(20, 400));
      await touch("touchStart", [120, y], [240, y]);
      await touch("touchMove", [180 - spread, y], [180 + spread, y]);
      await touch("touchEnd");
    },
    async "the system takes the touch"() {
      await touch("touchStart", somewhere());
      await pass(pick(50, 400));
      await touch("touchCancel");
    },
    "a key that is no move": () =>
      ada.press(pick("h", "Shift+J", "PageUp", "End", "z", "+", "-", "i", "Tab", "Escape")),
    async "a key that is a move"() {
      await ada.press("Escape");
      await pass(20);
      const [cursor, { now }, key] = [await ada.cursor(), await look(), pick("Space", "f")];
      await ada.press(key);
      playedAt = now;
      for (const move of await deeds()) {
        expect(move).toMatchObject(cursor);
        expect(key === "f" ? ["flag"] : ["reveal", "chord"]).toContain(move.type);
        expect(now - freshAt).toBeGreaterThan(AIM_MS.fresh);
      }
    },
    async "type in the chat"() {
      await ada.press("t");
      await page.keyboard.type("in a");
      await friendPlays();
      await page.keyboard.type(" sec f");
      await ada.press("Escape");
      await ada.button("Chat").dispatchEvent("click");
    },
    async "double tap in a dialog"() {
      await ada.press("g");
      const go = await ada.middleOf(ada.button("Go"));
      await pass(600);
      await tap(go);
      await expect(ada.dialog).toHaveCount(0);
      await pass(pick(60, 250));
      await tap(go);
    },
    async "a friend plays"() {
      await pass(20);
      await friendPlays();
      await pass(20);
      expect(await ada.board.evaluate((it) => it.getBoundingClientRect().toJSON())).toEqual(box);
    },
    async "a friend loses, and deals again"() {
      await friendDeals(1);
      await pass(1_100);
      bob.reveal(...pick(...layout));
      await hear(bob);
      await pass(pick(20, 250, 500));
      await tap([somewhere()[0], box.bottom - below(120)]);
      expect(await deeds()).toEqual([]);
      // That tap may have landed on a tab, whose panel would stay open.
      for (const tab of await page.locator("nav [aria-expanded=true]").all())
        if ((await tab.textContent()) !== "Result") await tab.dispatchEvent("click");
      await friendDeals();
      await pass(pick(20, 200));
      await aimedTap(somewhere());
    },
  };

  for (let step = 0; step < STEPS || moves < LEAST_MOVES; step++) {
    const name = pick("tap", "look, then tap", "look, then tap", ...Object.keys(steps));
    await test.step(`${step}: ${name}`, async () => {
      await steps[name]();
      expect(await deeds(), `step ${step} of seed ${SEED}: ${name}`).toEqual([]);
      await hear(bob);
      await pass(pick(20, 20, 150, 600));
    });
  }
});
