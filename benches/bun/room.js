// One room: its seats, and the messages that tell of its game.

import { Game } from "./game.js";

/** @typedef {{ id: number, name: string, score: number, token: string }} Seat */
/** @typedef {{ publish(topic: string, text: string): unknown }} Publisher */

export class Room {
  /** @type {Seat[]} */
  seats = [];
  /** @type {number[]} Cells changed since the last merged diff. */
  unmerged = [];
  spectators = 0;
  nextId = 1;
  seq = 0;
  gameNumber = 1;

  /**
   * @param {string} name
   * @param {import("./game.js").Settings} settings
   * @param {Publisher} publisher
   * @param {boolean} merging
   */
  constructor(name, settings, publisher, merging) {
    this.game = new Game(settings);
    this.publisher = publisher;
    this.merging = merging;
    this.playerTopic = name;
    this.spectatorTopic = merging ? `${name}/merged` : name;
  }

  state() {
    const { rows, cols, mines, status, revealed, flags } = this.game;
    return JSON.stringify({
      type: "state",
      seq: this.seq,
      game: this.gameNumber,
      settings: {
        mode: "coop",
        rows,
        cols,
        mines,
        lives: "unlimited",
        freeze_s: 0,
        no_guess: false,
        custom: true,
      },
      status,
      lives: null,
      revealed,
      flags,
      players: this.seats.map(({ id, name, score }, place) => ({
        id,
        name,
        score,
        connected: true,
        host: place === 0,
      })),
      spectators: this.spectators,
      view: { row: 0, col: 0, rows, cols },
      board: this.game.lines(),
    });
  }

  /**
   * @param {Seat} mover
   * @param {number | undefined} id
   * @param {number[]} changed
   */
  publishMove(mover, id, changed) {
    const { status, revealed, flags } = this.game;
    const diff = {
      type: "diff",
      seq: ++this.seq,
      by: mover.id,
      id,
      cells: this.game.runs(changed),
      status,
      lives: null,
      revealed,
      flags,
      score: mover.score,
    };
    this.publisher.publish(this.playerTopic, JSON.stringify(diff));
    if (this.merging && this.spectators > 0) for (const cell of changed) this.unmerged.push(cell);
  }

  publishMerged() {
    if (this.unmerged.length === 0) return;
    const { status, revealed, flags } = this.game;
    const diff = {
      type: "diff",
      seq: this.seq,
      by: null,
      cells: this.game.runs(this.unmerged),
      status,
      lives: null,
      revealed,
      flags,
      scores: this.seats.map((seat) => [seat.id, seat.score]),
    };
    this.unmerged = [];
    this.publisher.publish(this.spectatorTopic, JSON.stringify(diff));
  }

  rematch() {
    this.publishMerged();
    this.game.restart();
    for (const seat of this.seats) seat.score = 0;
    this.gameNumber++;
    this.seq++;
    const state = this.state();
    this.publisher.publish(this.playerTopic, state);
    if (this.merging && this.spectators > 0) this.publisher.publish(this.spectatorTopic, state);
  }
}
