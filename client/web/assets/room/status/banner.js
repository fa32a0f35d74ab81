// Says, over the board, that the page is out of touch with the server.

import { button, h, setText } from "../../ui/dom.js";
import { sentence } from "../../ui/format.js";

/** @import { Connection } from "../../net/connection.js" */
/** @import { PendingMoves } from "../play/pending-moves.js" */

export class Banner {
  #cause = h("span");
  #pending = h("small");
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.element = h(
      "div",
      { class: "banner", role: "alert", hidden: true },
      h("p", {}, this.#cause, this.#pending),
      button("", () => connection.check(), "Try now"),
    );
  }

  /** @param {PendingMoves} moves */
  update(moves) {
    this.element.hidden = this.#connection.online;
    if (this.element.hidden) return;
    const cause = this.#connection.closeReason || (navigator.onLine ? "no answer" : "offline");
    setText(this.#cause, `${sentence(cause)} Reconnecting…`);
    setText(this.#pending, moves.list.length > 0 ? "Your last move may still count." : "");
  }
}
