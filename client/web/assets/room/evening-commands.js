// What is asked of the room between and around games: seats, a pause, the score, the password.

import { confirmFirst } from "../ui/dialog.js";
import { askForPassword } from "./dialogs/password.js";
import { openStandings } from "./panels/standings.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Answers } from "./answers.js" */
/** @import { BoardController } from "./play/board-controller.js" */

export class EveningCommands {
  #board;
  #connection;
  #answers;
  #toast;

  /**
   * @param {BoardController} board
   * @param {Connection} connection
   * @param {Answers} answers
   * @param {(text: string) => void} toast
   */
  constructor(board, connection, answers, toast) {
    this.#board = board;
    this.#connection = connection;
    this.#answers = answers;
    this.#toast = toast;
  }

  get offered() {
    const { me, state, countdownMs, ended, mode, isMuted } = this.#board.mirror;
    const inPlay = state.status === "playing" || countdownMs !== null;
    return {
      seated: me !== undefined && !me.sitting_out,
      takeSeat: !me || (me.sitting_out && me.sit_out !== "benched"),
      point: me !== undefined && mode !== "race" && !isMuted,
      pause: me?.host === true && (inPlay || state.paused) && !ended,
      endEvening: me?.host === true && !inPlay,
      owner: me?.owner === true,
    };
  }

  toggleReady() {
    const { me, state } = this.#board.mirror;
    if (me && state.status !== "playing") this.#connection.ask({ type: "ready", on: !me.ready });
  }

  takeSeat() {
    if (this.#board.mirror.me || !this.#connection.hadSeat)
      return void this.#connection.ask({ type: "take_seat" });
    // Coming in as the lobby's Play would bring them finds the seat that they left.
    location.replace("#play");
    location.reload();
  }

  sitOut() {
    const { mode, state, stillPlays } = this.#board.mirror;
    const send = () => this.#connection.ask({ type: "sit_out" });
    if (mode === "coop" || state.status !== "playing" || !stillPlays) send();
    else confirmFirst("Sit out?", "This game goes on without you, and counts.", "Sit out", send);
  }

  /** @param {boolean} on */
  pause(on) {
    this.#connection.ask({ type: "pause", on, game: this.#board.mirror.state.game });
  }

  showStandings() {
    openStandings(this.#board.mirror);
  }

  endEvening() {
    this.#connection.ask({ type: "end_evening" });
  }

  resetStandings() {
    const send = () => this.#connection.ask({ type: "reset_standings" });
    confirmFirst("Reset the standings?", "Everyone's points and wins go back to 0.", "Reset", send);
  }

  changePassword() {
    askForPassword(this.#board.mirror.state.locked, async (password) => {
      const refusal = await this.#answers.ask({ type: "set_password", password });
      if (!refusal) this.#toast(password ? "The password is set." : "The room is open.");
      return refusal;
    });
  }

  /**
   * @param {number} player
   * @param {string} name
   */
  makeHost(player, name) {
    const send = () => this.#connection.ask({ type: "make_host", player });
    const isAway = !this.#board.mirror.player(player)?.connected;
    const warning = isAway ? `${name} is away, and may not come back. ` : "";
    const consequence = `${warning}Only they can hand it back.`;
    confirmFirst(`Hand the room to ${name}?`, consequence, "Hand over", send);
  }
}
