// The moves that are on their way, in order. The user plays on the server's board with these on top.

import { cellsOf, whole, widen } from "../../game/geometry.js";
import { Grid } from "../../game/grid.js";
import { Prediction } from "./prediction.js";

/** @import { ClientMessage, ServerMessage } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Click } from "./prediction.js" */

/** @typedef {Click & { game: number }} Move */

export class PendingMoves {
  /** @type {{ id: number, move: Move }[]} oldest first */
  #sent = [];
  /** @type {{ id: number, game: number, grid: Grid } | null} a board that was asked for */
  #nextBoard = null;
  #connection;
  #mirror;

  /**
   * @param {{ ask: (move: Move) => number }} connection sends a move, and gives its id
   * @param {() => Mirror} mirror
   */
  constructor(connection, mirror) {
    this.#connection = connection;
    this.#mirror = mirror;
  }

  /** Whether the user plays on a new board that the server has yet to send. */
  get awaitsBoard() {
    return this.game !== this.#mirror().state.game;
  }

  /** The game that the next move is for. */
  get game() {
    return Math.max(this.#mirror().state.game, this.#nextBoard?.game ?? 0);
  }

  /** The board under the moves. */
  get grid() {
    return this.#nextBoard && this.awaitsBoard ? this.#nextBoard.grid : this.#mirror().grid;
  }

  /** @returns {Move[]} */
  get list() {
    return this.#sent.map(({ move }) => move).filter(({ game }) => game === this.game);
  }

  /** The board that the user plays on. */
  get prediction() {
    const { settings, ahead, mayMove } = this.#mirror();
    // A click that is sure to be refused would be a free look at what is safe.
    const known = mayMove && !this.awaitsBoard ? ahead : null;
    const prediction = new Prediction(settings, this.grid, known);
    for (const move of this.list) prediction.play(move);
    return prediction;
  }

  /** @param {Move} move */
  send(move) {
    this.#sent.push({ id: this.#connection.ask(move), move });
  }

  /** @param {number} id of a `new_game` that will bring a hidden board of the same size */
  expectBoard(id) {
    this.#nextBoard = { id, game: this.game + 1, grid: new Grid(whole(this.#mirror().settings)) };
  }

  /**
   * Call before the mirror takes a message in.
   * @param {ServerMessage} message
   * @param {number} answers the id of a request, or 0
   * @returns {Move | undefined} the move that it answers
   */
  receive(message, answers) {
    if (message.type === "diff" && this.#sent.length > 0 && !this.awaitsBoard) {
      // Cells that are drawn already go in first, so that they neither ripple nor count as news.
      const { prediction, grid } = this;
      for (const [row, first, chars] of message.cells)
        for (const [i, char] of [...chars].entries())
          if (prediction.changeAt({ row, col: first + i }) === char)
            grid.write([[row, first + i, char]]);
    }
    return this.settle(answers);
  }

  /**
   * Answers come in order, so all that was sent up to this request is over.
   * @param {number} id
   * @returns {Move | undefined} the move with that id
   */
  settle(id) {
    const answered = this.#sent.find((it) => it.id === id);
    this.#sent = this.#sent.filter((it) => it.id > id);
    if (this.#nextBoard && this.#nextBoard.id <= id) this.#nextBoard = null;
    return answered?.move;
  }
}

/**
 * @param {ClientMessage} request
 * @returns {request is Extract<ClientMessage, { type: "reveal" | "chord" | "flag" }>}
 */
export const isMove = (request) => ["reveal", "chord", "flag"].includes(request.type);

/**
 * Whether the board shows that a move had no effect. Outside the view, it shows nothing.
 * @param {Extract<ClientMessage, { type: "reveal" | "chord" | "flag" }>} move
 * @param {Mirror} mirror
 */
export function wasNotPlayed(move, { grid, settings, state }) {
  const cells = move.type === "chord" ? cellsOf(widen(settings, move, 1)) : [move];
  const before = move.type === "flag" && !move.on ? "F" : "E";
  return move.game === state.game && cells.some((cell) => grid.char(cell) === before);
}
