// Tells a screen reader what others can see at a glance, away from the cursor.

import { h } from "../../ui/dom.js";
import { cellName, count, place } from "../../ui/format.js";

/** @import { Diff } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */

/** All that a chord opens around its number. A flood is only counted. */
const CELLS_NAMED = 8;
/** Enough that none is taken away before it has been picked up. */
const LINES_KEPT = 5;

export class Narrator {
  element = h("div", { class: "unseen narrator", role: "status", "aria-atomic": "false" });

  /** @param {string} text read out even if it repeats the last */
  say(text) {
    this.element.append(h("p", {}, text));
    if (this.element.childElementCount > LINES_KEPT) this.element.firstElementChild?.remove();
  }

  /**
   * Tells of the user's own moves, and in flags mode of every move, since each is a turn.
   * @param {Diff} diff
   * @param {Mirror} mirror
   */
  tellMove({ by, cells, status }, mirror) {
    const isOwn = by === mirror.you;
    // The status line tells of an end, whose diff uncovers all the mines.
    if (by === null || status !== "playing" || !(isOwn || mirror.mode === "flags")) return;
    const who = isOwn ? "You" : mirror.nameOf(by);
    const changed = cells.reduce((sum, [, , run]) => sum + run.length, 0);
    if (changed > CELLS_NAMED) {
      const [row, col] = cells[0];
      return this.say(`${who} opened ${count(changed, "cell")}, from ${place({ row, col })}.`);
    }
    const all = cells.flatMap(([row, col, run]) =>
      [...run].map((char, i) => ({ row, col: col + i, char })),
    );
    const opened = all.filter(({ char }) => /[1-8BX]/.test(char));
    const named = opened.map((cell) => `${place(cell)}: ${cellName(cell.char)}`);
    if (opened.length > 0) this.say(`${who} opened ${named.join("; ")}.`);
    else if (mirror.mode === "flags" && all.length > 0)
      this.say(`${who} found a mine at ${place(all[0])}.`);
  }
}
