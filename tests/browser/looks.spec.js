import { expect, SMALL, test } from "./support/fixtures.js";
import { stopClock } from "./support/stopped-clock.js";

/** Linear RGB as people without one kind of cone see it (Machado, Oliveira and Fernandes, 2009). */
const VISIONS = {
  typical: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
  ],
  deuteranopia: [
    [0.367, 0.861, -0.228],
    [0.28, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
  ],
  tritanopia: [
    [1.256, -0.077, -0.179],
    [-0.078, 0.931, 0.148],
    [0.005, 0.691, 0.304],
  ],
};
/** The two steps from linear RGB to Oklab, where distance is how different colours look. */
const TO_CONES = [
  [0.4122, 0.5363, 0.0514],
  [0.2119, 0.6807, 0.1074],
  [0.0883, 0.2817, 0.63],
];
const TO_OKLAB = [
  [0.2105, 0.7936, -0.0041],
  [1.978, -2.4286, 0.4506],
  [0.0259, 0.7828, -0.8087],
];
/** About four times the least difference that can be noticed. */
const DISTINCT = 0.08;

/** @type {(matrix: number[][], vector: number[]) => number[]} */
const times = (matrix, vector) =>
  matrix.map((row) => row.reduce((sum, weight, i) => sum + weight * vector[i], 0));

/** @param {string} hex */
const linear = (hex) =>
  [...Buffer.from(hex.slice(1), "hex")].map((byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );

/** @type {(a: number[], b: number[]) => number} */
function contrast(a, b) {
  const [x, y] = times([a, b], [0.2126, 0.7152, 0.0722]).map((luminance) => luminance + 0.05);
  return Math.max(x / y, y / x);
}

/** @type {(a: number[], b: number[]) => number} */
function distance(a, b) {
  const [x, y] = [a, b].map((rgb) => times(TO_OKLAB, times(TO_CONES, rgb).map(Math.cbrt)));
  return Math.hypot(...x.map((value, axis) => value - y[axis]));
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`${colorScheme}: numbers and players are legible and differ, numbers for colour-blind eyes too`, async ({
    link,
    friend,
    visitor,
  }) => {
    await friend(SMALL);
    const ada = await (await visitor({ colorScheme })).enter(link, "ada");
    const names = ["floor-alt", ...[1, 2, 3, 4, 5, 6, 7, 8].map((number) => `number-${number}`)];
    const [floor, ...numbers] = (await Promise.all(names.map((it) => ada.themeColour(it)))).map(
      linear,
    );
    for (const number of numbers) expect(contrast(number, floor)).toBeGreaterThan(4.5);

    const colours = Array.from({ length: 12 }, (_, i) => ada.themeColour(`player-${i}`));
    const players = (await Promise.all(colours)).map(linear);
    const page = linear(await ada.themeColour("page"));
    for (const [i, a] of players.entries()) {
      expect(contrast(a, page)).toBeGreaterThan(4.5);
      for (const b of players.slice(0, i)) expect(distance(a, b)).toBeGreaterThan(1.5 * DISTINCT);
    }

    for (const [vision, matrix] of Object.entries(VISIONS)) {
      const seen = numbers.map((rgb) =>
        times(matrix, rgb).map((it) => Math.max(0, Math.min(1, it))),
      );
      for (const [i, a] of seen.entries())
        for (const [j, b] of seen.slice(0, i).entries())
          expect.soft(distance(a, b), `${j + 1} and ${i + 1}, ${vision}`).toBeGreaterThan(DISTINCT);
    }
  });
}

test("the board follows the system from light to dark", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  const light = await ada.themeColour("tile");
  await expect.poll(() => ada.colourAt(0, 0)).toBe(light);
  await ada.page.emulateMedia({ colorScheme: "dark" });
  const dark = await ada.themeColour("tile");
  expect(dark).not.toBe(light);
  await expect.poll(() => ada.colourAt(0, 0)).toBe(dark);
});

test("a board on which nothing happens is not drawn again", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await visitor();
  const clock = await stopClock(ada.page);
  await ada.enter(link, "ada");
  await clock.receives("ack", () => clock.run(5_000));
  await ada.board.evaluate((/** @type {HTMLCanvasElement} */ it) => it.getContext("2d")?.reset());
  await clock.receives("ack", () => clock.run(5_000));
  expect(await ada.colourAt(0, 0)).toBe("#000000");
  await ada.page.clock.resume();
  await ada.press("j");
  await expect.poll(() => ada.colourAt(0, 0)).toBe(await ada.themeColour("tile"));
});
