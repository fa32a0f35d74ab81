// Which move a press means. That goes by what the user saw, and by the moves they have just made.

import { samePos } from "../../game/geometry.js";
import { PRESSED } from "../../game/grid.js";
import { RecentChanges } from "./recent-changes.js";

/** @import { Mode, Pos } from "../../../protocol.js" */
/** @import { Press, Target } from "../../board/input/recogniser.js" */
/** @import { Move, PendingMoves } from "./pending-moves.js" */

/** From a release to the next press, in a double click. */
const DOUBLE_CLICK_MS = 350;

/** @param {string} char */
const isNumber = (char) => /[1-8]/.test(char);

export class Intent {
  /** The flag switch, for fingers: while it is on, a tap flags and a long press reveals. */
  flagging = false;
  othersChanges = new RecentChanges();
  /** @type {{ move: Move, at: number } | null} */
  #last = null;
  #pending;

  /** @param {PendingMoves} pending */
  constructor(pending) {
    this.#pending = pending;
  }

  /**
   * @param {Pos} pos
   * @returns {Target}
   */
  look(pos) {
    const { game, prediction, grid } = this.#pending;
    const own = prediction.changeAt(pos);
    return { pos, game, char: own ?? this.othersChanges.before(pos) ?? grid.char(pos) };
  }

  /**
   * @param {Press} press
   * @param {Mode} mode
   * @returns {Move | null}
   */
  moveFor({ target, gesture, at, byKey }, mode) {
    if (target?.game !== this.#pending.game) return null;
    const { pos, char, game } = target;
    /** @type {(type: "reveal" | "chord", applies: boolean) => Move | null} */
    const opening = (type, applies) => (applies ? { type, ...pos, game } : null);

    if (mode === "flags") return opening("reveal", gesture === "open" && char === "E");
    if (gesture === "chord") return opening("chord", this.#mayBeNumber(pos));
    if (gesture === "hold" && isNumber(char)) return opening("chord", true);
    if (gesture === "open" && (isNumber(char) || char === PRESSED))
      return opening("chord", !this.#repeatsReveal(target, at));
    if ((gesture === "open") !== (this.flagging && !byKey)) return opening("reveal", char === "E");
    // In versus a flag is a claim, and stays for good.
    const on = char === "E" || char === PRESSED;
    return on || (char === "F" && mode !== "versus") ? { type: "flag", on, ...pos, game } : null;
  }

  /**
   * @param {Press} press
   * @param {Mode} mode
   * @returns {boolean} whether it meant a move
   */
  play(press, mode) {
    const move = this.moveFor(press, mode);
    if (!move) return false;
    this.#last = { move, at: performance.now() };
    this.#pending.send(move);
    return true;
  }

  /** A new board is begun with a reveal, and nothing on it has changed yet. */
  reset() {
    this.flagging = false;
    this.othersChanges.clear();
  }

  /**
   * A move on its way may flood any hidden or flagged cell. Where it does not, a chord there does nothing.
   * @param {Pos} pos
   */
  #mayBeNumber(pos) {
    const { char } = this.look(pos);
    const mayFlood = this.#pending.list.some(({ type }) => type !== "flag");
    if ("EF".includes(char)) return mayFlood && this.othersChanges.before(pos) === undefined;
    return isNumber(char) || char === PRESSED;
  }

  /**
   * The second half of a double click would chord on the number that the first half opened.
   * @param {Target} target
   * @param {number} at
   */
  #repeatsReveal({ pos, char }, at) {
    const last = this.#last;
    if (last?.move.type !== "reveal" || !samePos(last.move, pos)) return false;
    return char === PRESSED || at - last.at < DOUBLE_CLICK_MS;
  }
}
