// The page's mirror and pending moves with no page around them, for a test to pass messages to.

/** @import { ClientMessage, ServerMessage, State } from "../../../client/web/protocol.js" */
/** @import { Click } from "../../../client/web/assets/room/play/prediction.js" */

// All that these modules need of a browser.
Object.assign(globalThis, { matchMedia: () => ({ matches: false }) });
const { Mirror } = await import("../../../client/web/assets/game/mirror.js");
const { PendingMoves } = await import("../../../client/web/assets/room/play/pending-moves.js");

export class PageBoard {
  #lastId = 0;
  #moves;

  /**
   * @param {State} state
   * @param {number} you
   * @param {(move: ClientMessage) => void} send
   */
  constructor(state, you, send) {
    this.mirror = new Mirror({ ...state }, you);
    /** @param {ClientMessage} move */
    const ask = (move) => (send({ ...move, id: ++this.#lastId }), this.#lastId);
    this.#moves = new PendingMoves({ ask }, () => this.mirror);
  }

  /** What the canvas would show. */
  get rows() {
    const { prediction } = this.#moves;
    const { rows, cols } = this.mirror.state.view;
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => prediction.charAt({ row, col })).join(""),
    );
  }

  /** @param {Click} move */
  play(move) {
    this.#moves.send({ ...move, game: this.#moves.game });
  }

  /** @param {ServerMessage} message */
  receive(message) {
    const { you } = this.mirror;
    const isOwn = message.type === "diff" && message.by === you;
    const isAnswer = isOwn || message.type === "ack" || message.type === "error";
    this.#moves.receive(message, (isAnswer && message.id) || 0);
    if (message.type === "state") this.mirror = new Mirror(message, you, this.mirror);
    else this.mirror.apply(message);
  }

  /** @param {ServerMessage[]} messages of a new socket, up to its `state` */
  rejoin(messages) {
    for (const message of messages) this.receive(message);
    this.#moves.settle(Infinity);
  }
}
