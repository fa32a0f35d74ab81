import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, PHONE, test as base } from "../support/fixtures.js";
import { Terminal } from "../support/terminal.js";
import { Site } from "./site.js";

const BOARD = ".......\n.*...*.\n.......\n.......\n";
/** The first reveal opens 20 of the 26 safe cells, and each of the others one. */
const [FLOODED, SAFE] = [20, 26];
const SAFE_CELLS = [
  [3, 3],
  [0, 0],
  [0, 1],
  [1, 0],
  [0, 5],
  [0, 6],
  [1, 6],
];

/** @type {ReturnType<typeof base.extend<{ site: Site, tim: Terminal }>>} */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from it.
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    await site.remove();
  },
  tim: async ({ site, request }, use) => {
    const status = async (/** @type {string} */ route) =>
      (await request.get(site.url + route)).status();
    await expect(async () => expect(await status("/readyz")).toBe(200)).toPass();
    expect([await status("/metrics"), await status("/api/node/rooms")]).toEqual([404, 404]);
    const board = path.join(site.folder, "board.txt");
    writeFileSync(board, BOARD);
    const race = ["--create", "--mode=race", `--board=${board}`, "--overtime-s=600"];
    const tim = new Terminal(["join", `${site.url}/r/den`, ...race], site.folder, {
      SSL_CERT_FILE: site.certificate,
    });
    await use(tim);
    await tim.kill();
  },
});
test.use({ ignoreHTTPSErrors: true });

test("a terminal and a page race through a rolling restart, and the death of the room's owner", async ({
  site,
  tim,
  visitor,
}) => {
  await expect.poll(() => tim.printed).toContain("waiting");
  const ada = await (
    await visitor({ ...PHONE, ignoreHTTPSErrors: true })
  ).enter(`${site.url}/r/den`, "ada");
  tim.type("start");
  await expect.poll(() => tim.printed).toContain("playing");

  const restart = (/** @type {number} */ node) =>
    site.stop(node, "SIGTERM").then(() => site.startNode(node));
  const troubles = [
    ...[1, 2, 3].map((node) => () => restart(node)),
    () => site.stop(site.ownerOf("den"), "SIGKILL"),
  ];
  for (const [index, [row, col]] of SAFE_CELLS.entries()) {
    // As people do, each tries again until the move shows.
    const progress = new RegExp(`${Math.floor((100 * (FLOODED + index)) / SAFE)}%|\\d s$`);
    await expect(async () => {
      tim.type(`reveal ${row} ${col}`);
      if (!(await ada.result.isVisible())) await ada.tap(row, col);
      await expect(ada.page.locator(".players li")).toHaveText([progress, progress], {
        timeout: 1_500,
      });
    }).toPass();
    await troubles[index]?.();
  }
  await expect(ada.result).toContainText("won");
  await expect.poll(() => tim.printed).toContain("won after");
});
