// A person at a page, who knows only what the page shows or says.

import { expect } from "@playwright/test";

/** @import { Locator, Page } from "@playwright/test" */
/** @import { Friend } from "./friend.js" */

/** @type {Record<string, string>} */
const CHARS = {
  hidden: "E",
  blank: "B",
  flag: "F",
  "exploded mine": "X",
  mine: "M",
  "wrong flag": "W",
};

export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.board = page.getByRole("application");
    this.reader = page.locator("[aria-live]");
    this.notice = page.locator(".status-line");
    this.toast = page.locator(".toast");
    this.banner = page.getByText("Reconnecting");
    this.players = page.getByRole("region", { name: "Players" }).getByRole("listitem");
    this.result = page.getByRole("region", { name: "Result" });
    this.log = page.getByRole("log");
    this.dialog = page.getByRole("dialog");
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} label */
  gauge(label) {
    return this.page.getByRole("group", { name: label });
  }

  /**
   * @param {string} link
   * @param {string} name
   * @param {"Play" | "Watch"} way
   */
  async enter(link, name, way = "Play") {
    await this.page.goto(link);
    await this.page.getByLabel("Name").fill(name);
    await (way === "Play" ? this.page.keyboard.press("Enter") : this.button(way).click());
    // For those who watch a race, it takes the board's place.
    await expect(this.page.locator("[role=application]:focus, .gallery:focus")).toBeAttached();
    return this;
  }

  /**
   * Enters in a friend's place, as if this browser had made their seat.
   * @param {string} link
   * @param {Friend} friend
   */
  async takeSeat(link, friend) {
    const { token, room } = await friend.next("welcome");
    await this.page.addInitScript(
      ([key, seat]) => sessionStorage.getItem(key) ?? sessionStorage.setItem(key, seat),
      [`${new URL("/", link)} seat ${room}`, JSON.stringify({ name: "bob", token })],
    );
    await this.page.goto(link);
    await expect(this.board).toBeFocused();
    return this;
  }

  /** Has the room's only seat, whose player no list shows until there is company. */
  async isSoleHost() {
    await expect(this.button("Settings")).toBeVisible();
    await expect(this.page.locator(".players li")).toHaveCount(1);
  }

  /** Waits, as a person does, until the board has been at rest for long enough to aim at. */
  async settled() {
    await expect(this.board).not.toHaveAttribute("aria-busy");
  }

  /** Pauses an installed clock, without a leap that the page would take for a dead line. */
  async stopClock() {
    await this.settled();
    for (let leap = 100; ; leap *= 2) {
      const now = await this.page.evaluate(() => Date.now());
      // On a busy machine that moment may have passed by the time it is asked for.
      if (
        await this.page.clock.pauseAt(now + leap).then(
          () => true,
          () => leap > 60_000,
        )
      )
        return;
    }
  }

  /**
   * @param {Locator} part
   * @returns {Promise<[x: number, y: number]>}
   */
  async middleOf(part) {
    const { x, y, width, height } = await part.evaluate((it) =>
      it.getBoundingClientRect().toJSON(),
    );
    return [x + width / 2, y + height / 2];
  }

  /** @param {...string} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  async goTo(row, col) {
    await this.press("g", ...String(row), "Tab", ...String(col), "Enter");
    await expect(this.dialog).toHaveCount(0);
    await expect(this.reader).toContainText(`Row ${row}, column ${col}:`);
    await expect(this.reader).not.toContainText("loading");
  }

  /** The cell that the page says is under its cursor. */
  async cursor() {
    await expect(this.reader).toContainText("Row");
    const [row, col] = ((await this.reader.textContent())?.match(/\d+/g) ?? []).map(Number);
    return { row, col };
  }

  /**
   * Where a cell's centre is on the screen, for a board that shows whole, and so is centred.
   * @param {number} row
   * @param {number} col
   * @returns {Promise<[x: number, y: number]>}
   */
  async at(row, col) {
    await this.settled();
    const { rows, cols } = await this.#size();
    const box = await this.board.evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    const side = Math.min(54, (box.width - 16) / cols, (box.height - 16) / rows);
    const x = box.x + box.width / 2 + (col + 0.5 - cols / 2) * side;
    return [x, box.y + box.height / 2 + (row + 0.5 - rows / 2) * side];
  }

  /**
   * @param {number} row
   * @param {number} col
   * @param {"left" | "right" | "middle"} button
   */
  async click(row, col, button = "left") {
    await this.page.mouse.click(...(await this.at(row, col)), { button });
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  async tap(row, col) {
    await this.page.touchscreen.tap(...(await this.at(row, col)));
  }

  /**
   * The colour that the canvas has at the centre of a cell.
   * @param {number} row
   * @param {number} col
   */
  async colourAt(row, col) {
    return this.colourAtPoint(await this.at(row, col));
  }

  /** @param {number[]} point on the screen */
  colourAtPoint(point) {
    return this.board.evaluate((/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const [across, down] = [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
      const rgb = canvas.getContext("2d")?.getImageData(across, down, 1, 1).data.slice(0, 3);
      return `#${[...(rgb ?? [])].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    }, point);
  }

  /** @param {string} name of a colour in theme.css */
  themeColour(name) {
    return this.board.evaluate(
      (it, name) => getComputedStyle(it).getPropertyValue(`--${name}`),
      name,
    );
  }

  /** The whole board in the protocol's characters, as a screen reader's user would walk it. */
  async readBoard() {
    const said = await this.board.evaluate(
      async (canvas, { rows, cols }) => {
        /** @type {(key: string, times: number) => void} */
        const press = (key, times) => {
          while (times-- > 0)
            canvas.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        };
        const lines = [];
        press("ArrowUp", rows);
        for (let row = 0; row < rows; row++, press("ArrowDown", 1)) {
          const line = [];
          press("ArrowLeft", cols);
          for (let col = 0; col < cols; col++, press("ArrowRight", 1)) {
            await new Promise(requestAnimationFrame);
            line.push(document.querySelector("[aria-live]")?.textContent ?? "");
          }
          lines.push(line);
        }
        return lines;
      },
      await this.#size(),
    );
    const names = said.map((line) => line.map((text) => text.replace(/.*: (.*)\./, "$1")));
    return names.map((line) => line.map((name) => CHARS[name] ?? name).join(""));
  }

  /** @param {string[]} rows */
  async sees(rows) {
    await expect.poll(() => this.readBoard()).toEqual(rows);
  }

  async #size() {
    const facts = await this.page.locator(".facts small").textContent();
    const [rows, cols] = (facts?.match(/\d+/g) ?? []).map(Number);
    return { rows, cols };
  }
}
