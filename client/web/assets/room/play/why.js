// After a mine: the offer to say why it was one, and the server's answer.

import { hasReview } from "../../replay/reviewable.js";

/** @import { Hint, Pos } from "../../../protocol.js" */
/** @import { Press } from "../../board/input/recogniser.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Connection } from "../../net/connection.js" */

export class Why {
  /** @type {Hint | null} */
  answer = null;
  /** @type {Pos | null} this player's mine, until they play on */
  ownMine = null;
  /** Opens the review, which explains a contest's mines once it is over. */
  review = () => {};
  /** @type {number | null} the id of the question; an answer to any other comes too late */
  #asked = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {Mirror} mirror
   * @returns {(() => void) | null} what a press on "Why?" does, while it is on offer
   */
  offer({ mode, summary, settings, state, you }) {
    if (this.answer || state.paused) return null;
    if (mode !== "coop") {
      const hasHit = summary?.players.some(({ id, mines_hit }) => id === you && mines_hit > 0);
      return hasHit && hasReview(settings) ? this.review : null;
    }
    const mine = summary ? summary.fatal : this.ownMine;
    return mine ? () => this.ask(mine) : null;
  }

  /** @param {Pos} mine */
  ask({ row, col }) {
    this.#asked = this.#connection.ask({ type: "why", row, col });
  }

  /**
   * A press on a mine that went off asks about it, and any other means that the player goes on.
   * @param {Press} press
   * @param {Mirror} mirror
   */
  pressed({ target, gesture }, { mode }) {
    if (target?.char === "X" && gesture === "open" && mode === "coop") this.ask(target.pos);
    else this.reset();
  }

  /** @param {Hint} answer */
  show(answer) {
    if (answer.id === this.#asked) this.answer = answer;
  }

  /** @param {Pos | null} ownMine that this player has just set off */
  reset(ownMine = null) {
    [this.answer, this.#asked, this.ownMine] = [null, null, ownMine];
  }
}
