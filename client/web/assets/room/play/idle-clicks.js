// Clicks that change nothing. Efficiency counts them too, so the server has to hear of them.
//
// Each goes as a `flag` that restates its cell, which can open nothing however late it arrives.

/** @import { ClientMessage } from "../../../protocol.js" */
/** @import { Target } from "../../board/input/recogniser.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Connection } from "../../net/connection.js" */

const RIGHT_BUTTON = 2;

export class IdleClicks {
  #isRightDown = false;
  /** @type {ClientMessage | null} a right press, which is no click of its own if it begins a chord */
  #waiting = null;
  #connection;

  /**
   * @param {HTMLElement} canvas
   * @param {Connection} connection
   */
  constructor(canvas, connection) {
    this.#connection = connection;
    /** @param {MouseEvent} event */
    const noteButton = ({ type, button }) => {
      if (type === "mouseup" && this.#waiting) connection.send(this.#waiting);
      this.#waiting = null;
      this.#isRightDown = type === "mousedown" && button === RIGHT_BUTTON;
    };
    canvas.addEventListener("mousedown", noteButton, true);
    canvas.addEventListener("mouseup", noteButton, true);
  }

  /**
   * @param {Target} target of a press that meant no move
   * @param {Mirror} mirror
   */
  count({ pos, char, game }, mirror) {
    const { state, mode, you } = mirror;
    const isLive = state.status === "playing" && game === state.game && mirror.stillPlays;
    if (!isLive || mode === "flags" || mirror.frozenMs(you) > 0) return;
    // On a shared board, a friend may just be flagging a hidden cell.
    const isShared = !mirror.isSolo && mode !== "race";
    if (char === "?" || (isShared && "EF".includes(mirror.grid.char(pos)))) return;
    /** @type {ClientMessage} */
    const click = { type: "flag", ...pos, on: char === "F", game };
    if (this.#isRightDown) this.#waiting = click;
    else this.#connection.send(click);
  }
}
