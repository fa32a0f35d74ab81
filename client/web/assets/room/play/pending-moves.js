// The moves that are on their way, in order. The user plays on the server's board with these on top.

import { PRESSED } from "../../board/sprites.js";
import { cellsOf, samePos, whole, widen } from "../../game/geometry.js";
import { Grid } from "../../game/grid.js";

/** @import { ClientMessage, Pos } from "../../../protocol.js" */
/** @import { Preview } from "../../board/view.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Connection } from "../../net/connection.js" */

/**
 * @typedef {Pos & { game: number }} Place
 * @typedef {Place & ({ type: "reveal" | "chord" } | { type: "flag", on: boolean })} Move
 */

export class PendingMoves {
  /** @type {{ id: number, move: Move }[]} oldest first */
  #sent = [];
  /** @type {{ id: number, game: number, grid: Grid } | null} a board that was asked for */
  #nextBoard = null;
  #connection;
  #mirror;

  /**
   * @param {Connection} connection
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

  /** @returns {Preview[]} what the moves are known to change; of two for one cell, the later holds */
  get previews() {
    /** @type {Preview[]} */
    const previews = [];
    for (const move of this.list) previews.push(...this.#changesOf(move, previews));
    return previews;
  }

  /**
   * What a cell will be once the moves are answered. `PRESSED` is open, with a number not yet known.
   * @param {Pos} pos
   */
  charAt(pos, previews = this.previews) {
    return previews.findLast((it) => samePos(it, pos))?.char ?? this.grid.char(pos);
  }

  /**
   * How a move looks while its button is held. A chord presses its cells even where it lacks flags.
   * @param {Move} move
   * @returns {Preview[]}
   */
  previewsOfHeld(move, previews = this.previews) {
    if (move.type !== "chord") return this.#changesOf(move, previews);
    return this.#around(move)
      .filter((cell) => this.charAt(cell, previews) === "E")
      .map((cell) => ({ ...cell, char: PRESSED }));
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

  /**
   * @param {Move} move
   * @param {Preview[]} earlier of the moves before it
   * @returns {Preview[]}
   */
  #changesOf(move, earlier) {
    const { row, col } = move;
    const char = this.charAt(move, earlier);
    if (move.type === "flag")
      return "EF".includes(char) ? [{ row, col, char: move.on ? "F" : "E" }] : [];
    if (move.type === "reveal") return char === "E" ? [{ row, col, char: PRESSED }] : [];
    const mines = this.#around(move).filter((cell) => "FX".includes(this.charAt(cell, earlier)));
    return char === String(mines.length) ? this.previewsOfHeld(move, earlier) : [];
  }

  /** @param {Pos} pos */
  #around(pos) {
    return cellsOf(widen(this.#mirror().settings, pos, 1));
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
