import { expect, OPENED, SMALL, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";

const CHORDED = ["E11B1EE", "EF1B1EE", "111B111", "BBBBBBB"];

for (const way of /** @type {const} */ (["left", "middle", "both"])) {
  test(`left reveals, right flags, and ${way} chords`, async ({ link, friend, visitor }) => {
    await friend(SMALL);
    const ada = await (await visitor()).enter(link, "ada");
    await ada.click(3, 3);
    await ada.sees(OPENED);
    await ada.click(1, 1, "right");
    await expect(ada.gauge("Mines left")).toHaveText("1");
    await ada.click(1, 1);
    if (way === "both") {
      await ada.page.mouse.move(...(await ada.at(1, 2)));
      await ada.page.mouse.down({ button: "right" });
      await ada.page.mouse.down();
      await ada.page.mouse.up({ button: "right" });
      await ada.page.mouse.up();
    } else await ada.click(1, 2, way);
    await ada.sees(CHORDED);
    await ada.click(1, 1, "right");
    await expect(ada.gauge("Mines left")).toHaveText("2");
  });
}

test("a press shows before the server answers, and moves build on each other", async ({
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const ada = await visitor();
  const network = await intercept(ada.page);
  await ada.page.clock.install();
  await ada.enter(link, "ada");
  // On a busy machine the page could tire of waiting for its answer, and reconnect.
  await ada.page.clock.pauseAt(Date.now() + 15_000);
  const pressedCell = () => ada.page.clock.runFor(20).then(() => ada.colourAt(3, 3));
  await expect.poll(pressedCell).toBe(await ada.themeColour("tile"));
  network.hold();
  await ada.click(3, 3);
  await expect.poll(pressedCell).toBe(await ada.themeColour("tile-pressed"));
  await ada.click(0, 0, "right");
  await ada.click(0, 0, "right");
  await expect.poll(network.moves).toMatchObject([{ type: "reveal" }, { on: true }, { on: false }]);
  network.deliver();
  await ada.page.clock.resume();
  await ada.sees(OPENED);
  await expect.poll(() => ada.colourAt(3, 3)).toBe(await ada.themeColour("floor"));
});

test("a click stays a reveal when a friend opens the pressed cell", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await visitor();
  const network = await intercept(ada.page);
  await ada.enter(link, "ada");
  // With this wrong flag beside it, a chord would set the mine off.
  await ada.click(0, 1, "right");
  await ada.page.mouse.move(...(await ada.at(1, 2)));
  await ada.page.mouse.down();
  bob.reveal(1, 2);
  await expect(ada.reader).toHaveText("Row 1, column 2: 1.");
  await ada.page.mouse.up();
  await expect.poll(network.moves).toMatchObject([{ type: "flag" }, { type: "reveal" }]);
  await ada.sees(["EFEEEEE", "EE1EEEE", "EEEEEEE", "EEEEEEE"]);
});

test("a press from before a new game does not land on the new board", async ({
  link,
  friend,
  visitor,
}) => {
  const bob = await friend(SMALL);
  const ada = await (await visitor()).enter(link, "ada");
  await ada.page.mouse.move(...(await ada.at(1, 1)));
  await ada.page.mouse.down();
  bob.send({ type: "new_game", settings: { ...SMALL, lives: 5 } });
  await expect(ada.gauge("Lives")).toHaveText("5");
  await ada.page.mouse.up();
  await ada.click(3, 3);
  await ada.sees(OPENED);
});

for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
  const deed =
    reducedMotion === "reduce" ? "opens at once under reduced motion" : "ripples outward";
  test(`a flood ${deed}`, async ({ link, friend, visitor }) => {
    await friend({ rows: 5, cols: 25, layout: [[1, 23]] });
    const ada = await visitor({ reducedMotion });
    await ada.page.clock.install();
    await ada.enter(link, "ada");
    await ada.page.clock.pauseAt(Date.now() + 15_000);
    const [tile, floor] = [await ada.themeColour("tile"), await ada.themeColour("floor")];
    await ada.click(4, 0);
    const nearColour = async () => {
      await ada.page.clock.runFor(20);
      return ada.colourAt(4, 2);
    };
    await expect.poll(nearColour, { intervals: [10] }).toBe(floor);
    expect(await ada.colourAt(4, 24)).toBe(reducedMotion === "reduce" ? floor : tile);
    await ada.page.clock.runFor(1_000);
    expect(await ada.colourAt(4, 24)).toBe(floor);
  });
}
