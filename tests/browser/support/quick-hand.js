// Generates a quick player's win: a mouse that never stops, and buttons that overlap.

import { seeded } from "./seeded.js";

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {["down" | "up", "left" | "right" | "middle", number[]]} ButtonEvent at `[x, y]` in cells
 * @typedef {{ type: string, row: number, col: number }} Meant
 *
 * @typedef {object} Stroke from the first button down to the last one up
 * @property {ButtonEvent[]} events
 * @property {Meant[]} meant
 * @property {boolean} [waits] for the answers so far, to see the number that it clicks
 */

/** How far real experts' clicks slide, in cells. */
const LONGEST_SLIDE = 2;

/** @param {number} seed */
export function quickHand(seed, { rows = 9, cols = 14, mines = 22 } = {}) {
  const { random, below, pick } = seeded(seed);
  /** @type {Cell[]} */
  const cells = Array.from({ length: rows * cols }, (_, i) => [Math.floor(i / cols), i % cols]);
  const [mined, flagged, open] = [new Set(), new Set(), new Set()];
  while (mined.size < mines) mined.add(cells[below(cells.length)]);

  /** @param {Cell} cell */
  const around = ([row, col]) =>
    cells.filter(([r, c]) => Math.max(Math.abs(r - row), Math.abs(c - col)) === 1);
  const isLeft = (/** @type {Cell} */ cell) => !open.has(cell) && !mined.has(cell);
  /** @param {Cell} cell */
  function reveal(cell) {
    if (!isLeft(cell)) return;
    open.add(cell);
    if (!around(cell).some((it) => mined.has(it))) around(cell).forEach(reveal);
  }
  /** @param {Cell} cell */
  const within = ([row, col]) => [col + 0.1 + 0.8 * random(), row + 0.1 + 0.8 * random()];
  /** @param {number[]} point */
  function near([x, y]) {
    const [far, angle] = [LONGEST_SLIDE * random(), 2 * Math.PI * random()];
    const [across, down] = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
    return [
      Math.max(-0.1, Math.min(cols + 0.1, across)),
      Math.max(-0.1, Math.min(rows + 0.1, down)),
    ];
  }
  /** @type {(type: string, cell: Cell) => Meant} */
  const move = (type, [row, col]) => ({ type, row, col });

  /** @type {(button: "left" | "middle", type: string, cell: Cell) => Stroke} */
  function click(button, type, cell) {
    const at = within(cell);
    return {
      events: [
        ["down", button, near(at)],
        ["up", button, at],
      ],
      meant: [move(type, cell)],
    };
  }

  /** @type {(number: Cell, mine?: Cell) => Stroke} with a mine, its flag and the chord in one */
  function bothButtons(number, mine) {
    const at = within(number);
    // Without a mine to flag, a right button that comes first lands on the number itself.
    const rightFirst = mine ?? pick(number, undefined);
    /** @type {ButtonEvent[]} */
    const downs = [
      rightFirst ? ["down", "right", within(rightFirst)] : ["down", "left", near(at)],
      ["down", rightFirst ? "left" : "right", near(at)],
    ];
    const [[, first], [, second]] = pick(downs, downs.toReversed());
    return {
      events: [...downs, ["up", first, at], ["up", second, near(at)]],
      meant: [...(mine ? [move("flag", mine)] : []), move("chord", number)],
    };
  }

  /** @type {Stroke[]} */
  const strokes = [];
  /** @type {Cell | undefined} a second click there would be a double click */
  let revealed;
  while (cells.some(isLeft)) {
    const unflagged = (/** @type {Cell} */ cell) =>
      around(cell).filter((it) => mined.has(it) && !flagged.has(it));
    const numbers = cells.filter(
      (it) => open.has(it) && around(it).some(isLeft) && unflagged(it).length < 2,
    );
    if (numbers.length === 0 || random() < 0.3) {
      revealed = pick(...cells.filter(isLeft));
      strokes.push(click("left", "reveal", revealed));
      reveal(revealed);
      continue;
    }
    const number = pick(...numbers);
    const [mine] = unflagged(number);
    const way = mine || number === revealed ? "both" : pick("both", "left", "middle");
    if (way === "both") strokes.push(bothButtons(number, mine));
    else strokes.push({ ...click(way, "chord", number), waits: way === "left" });
    flagged.add(mine);
    around(number).forEach(reveal);
  }
  return { settings: { rows, cols, layout: cells.filter((it) => mined.has(it)) }, strokes };
}
