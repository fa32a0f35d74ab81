// What the buttons and keys ask of the room, each with a test of whether it is on offer.

import { goToNextRace } from "../net/next-race.js";
import { fetchReplay, sourceOf } from "../net/routes.js";
import { DailyTerms } from "../records/daily-terms.js";
import {
  endRetry,
  freshBoard,
  noteRetry,
  retryInNewRoom,
  settingsBeforeRetry,
} from "../replay/retry.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { fill, form, h } from "../ui/dom.js";
import { openLater } from "../ui/later.js";
import { settingsForm } from "../ui/settings-form.js";
import { sentence } from "../ui/format.js";
import { Answers } from "./answers.js";
import { Invitation } from "./invitation.js";
import { askForBotLevel } from "./dialogs/add-bot.js";
import { EveningCommands } from "./evening-commands.js";

/** @import { GameSettings, Map as WorldMap, Player, Settings, SpectatorList } from "../../protocol.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Connection } from "../net/connection.js" */
/** @import { BoardController } from "./play/board-controller.js" */

/** With less of a daily board's countdown left, a request may arrive after the attempt has begun. */
const SAFE_COUNTDOWN_MS = 1_000;

export class Commands {
  /** @type {string | null} opens a locked room's replays */
  token = null;
  /** @type {(list: SpectatorList, mirror: Mirror) => void} takes the answer to `list_spectators` */
  fillPeople = () => {};
  /** @type {(map: WorldMap) => void} takes the answer to `map` */
  takeMap = () => {};
  #board;
  #connection;
  #toast;

  /**
   * @param {string} room
   * @param {BoardController} board
   * @param {Connection} connection
   * @param {(text: string) => void} toast
   */
  constructor(room, board, connection, toast) {
    this.room = room;
    this.#board = board;
    this.#connection = connection;
    this.#toast = toast;
    this.invitation = new Invitation(room, toast);
    this.answers = new Answers(connection);
    this.daily = new DailyTerms(room, () => board.mirror);
    this.why = board.why;
    this.why.review = () => this.replay(board.mirror.state.game, true);
    this.evening = new EveningCommands(board, connection, this.answers, toast);
  }

  get offered() {
    const { me, ended, awaitsStart, settings, state, stillPlays, present } = this.#board.mirror;
    const host = me?.host === true;
    const deserted =
      settings.mode !== "coop" &&
      state.players.every((it) => it.benched || it.bot || !it.connected);
    // A stand-in host may not end a game that others are playing.
    const deal = host && (state.status !== "playing" || me.owner || deserted);
    return {
      hint: stillPlays && settings.mode === "coop" && !awaitsStart && !state.paused,
      start: host && state.needs_start && !state.paused,
      hasPlayers: settings.mode === "coop" || present.length >= (settings.mode === "flags" ? 2 : 1),
      settings: deal && !settings.daily,
      company: host && !settings.daily,
      newGame: deal || (me !== undefined && ended && !state.public_race),
      nextRace:
        state.public_race === true && (ended || (me !== undefined && !stillPlays && !awaitsStart)),
      host,
    };
  }

  /** @returns {Promise<WorldMap | string>} or why there is none */
  askForMap() {
    return new Promise((resolve) => {
      this.takeMap = resolve;
      void this.answers.ask({ type: "map" }).then((refusal) => refusal && resolve(refusal));
    });
  }

  goToEdge() {
    if (!this.#board.mirror.state.has_map) return;
    const { row, col } = this.#board.focus;
    this.#board.awaitsHint = true;
    this.#connection.ask({ type: "edge", row, col });
  }

  hint() {
    if (!this.offered.hint) return;
    this.#board.awaitsHint = true;
    this.#connection.ask({ type: "hint" });
  }

  async start() {
    if (!this.offered.start) return;
    if (!this.#board.mirror.settings.daily) return void this.#connection.ask({ type: "start" });
    // The day that the card shows, so that no attempt at another is spent unasked.
    const date = this.daily.shownDate;
    if (!date) return;
    const refusal = await this.answers.ask({ type: "start", date });
    if (!refusal) return;
    this.daily.forget();
    this.#toast(refusal);
  }

  addBot() {
    if (!this.offered.company) return this.#refuse("add a bot");
    askForBotLevel((level) => this.#connection.ask({ type: "add_bot", level }));
  }

  /** @param {string} deed that is not on offer */
  #refuse(deed) {
    const owner = this.#board.mirror.state.players.find((it) => it.owner)?.name;
    if (this.#board.mirror.settings.daily) this.#toast("This room is for the daily board alone.");
    else if (this.#board.mirror.state.public_race) this.#toast("This room is for one race alone.");
    else if (this.#board.mirror.state.permanent) this.#toast(`This room has no host to ${deed}.`);
    else if (!this.offered.host) this.#toast(`Only the host can ${deed}.`);
    else this.#toast(`Only the room's owner${owner ? `, ${owner},` : ""} can end a game early.`);
  }

  /** @param {boolean} atOnce without a question, where nobody else and no ranking loses by it */
  newGame(atOnce = false) {
    if (this.offered.nextRace) return void goToNextRace().then((why) => why && this.#toast(why));
    if (!this.offered.newGame) return this.#refuse("end a game early");
    const { mirror, moves } = this.#board;
    const [{ game }, { daily }] = [moves, mirror.settings];
    const isAboutToBegin = daily && (mirror.countdownMs ?? Infinity) < SAFE_COUNTDOWN_MS;
    const inPlay = mirror.state.status === "playing" || isAboutToBegin;
    const deal = () => void this.#dealNext(game);
    if (!inPlay || moves.awaitsBoard) return deal();
    if (atOnce && mirror.isSolo && (!daily || this.daily.isPractice)) deal();
    else this.#confirmAbandoning("", deal);
  }

  /**
   * @param {string} warning
   * @param {() => void} proceed
   */
  #confirmAbandoning(warning, proceed) {
    const { isSolo, settings, state } = this.#board.mirror;
    if (state.racers?.some(({ seconds }) => typeof seconds === "number"))
      return confirmFirst("End this race?", "The places count as they stand.", "End it", proceed);
    const streak = isSolo && state.ranked ? ", and your streak ends" : "";
    const loss =
      settings.daily && !this.daily.isPractice
        ? "This is your ranked attempt. Give it up, and you have no place in today's ranking."
        : `Its board is lost${isSolo ? streak : ", for everyone"}.`;
    confirmFirst("Abandon this game?", warning + loss, "Abandon", proceed);
  }

  /** The room's own settings, which a board that is tried again has only replaced for a game. */
  get #usualSettings() {
    const { settings } = this.#board.mirror;
    return settingsBeforeRetry(this.room, settings) ?? settings;
  }

  /** @param {number} game the one to replace; the server refuses if the room has gone on from it */
  async #dealNext(game) {
    const { settings, isSolo } = this.#board.mirror;
    const usual = this.offered.settings ? this.#usualSettings : settings;
    if (usual !== settings) {
      const refusal = await this.#dealWith(game, freshBoard(usual));
      return refusal && this.#toast(refusal);
    }
    const id = this.#connection.ask({ type: "new_game", game });
    const isLive = isSolo && settings.mode === "coop" && !settings.hold && this.#connection.online;
    this.#board.expectNewGame(isLive ? id : null);
  }

  /**
   * @param {number} game the one to replace
   * @param {Settings} settings
   * @returns {Promise<string | null>} why not
   */
  async #dealWith(game, settings) {
    this.#board.expectNewGame(null);
    const refusal = await this.answers.ask({ type: "new_game", game, settings });
    if (!refusal) endRetry(this.room);
    return refusal;
  }

  changeSettings() {
    if (!this.offered.settings) return this.#refuse("change the settings");
    const { state } = this.#board.mirror;
    const choices = settingsForm(this.#usualSettings, !this.#board.mirror.isSolo);
    const problem = h("p", { class: "problem", role: "alert" });
    /** @param {number} game */
    const send = async (game) => {
      if (!this.#connection.online) return fill(problem, "Not connected; try again in a moment.");
      const refusal = await this.#dealWith(game, choices.read());
      if (refusal) fill(problem, refusal);
      else dialog.close();
    };
    const abandons = state.status === "playing";
    const submit = () => {
      const { game, status } = this.#board.mirror.state;
      if (status !== "playing" || (abandons && game === state.game)) send(game);
      else this.#confirmAbandoning("It began after you opened the settings. ", () => send(game));
    };
    const verb = abandons ? "Abandon this game and deal" : "Deal a new board";
    const deal = h("button", { class: "primary large", "data-once": true }, verb);
    const dialog = openDialog(
      "Settings",
      form({ class: "stack" }, submit, choices.element, problem, deal),
    );
  }

  /** @param {Player} player */
  canRemove({ id, owner, connected }) {
    const { me } = this.#board.mirror;
    return me?.host === true && id !== me.id && !owner && (me.owner || connected);
  }

  showPeople() {
    void openLater(import("./dialogs/people.js"), ({ openPeople }) => {
      this.fillPeople = openPeople(this);
      this.#connection.ask({ type: "list_spectators" });
    });
  }

  /**
   * @param {number} player
   * @param {string} name
   */
  kick(player, name) {
    const isBot = this.#board.mirror.player(player)?.bot;
    const consequence = isBot ? "You can add another." : "They are kept out for 10 minutes.";
    const ask = () => this.#connection.ask({ type: "kick", player });
    confirmFirst(`Remove ${name}?`, consequence, "Remove", ask);
  }

  /** @returns {boolean} false after the last player, or where the whole board is in sight */
  followNext() {
    const { mirror, following, view } = this.#board;
    if (!view.camera.pannable || mirror.mode === "race") return false;
    const others = mirror.state.players.filter((it) => it.connected && it.id !== mirror.you);
    const next = others.at(others.findIndex(({ id }) => id === following) + 1);
    this.#board.follow(next?.id ?? null);
    return next !== undefined;
  }

  showPastGames() {
    void openLater(import("./dialogs/past-games.js"), ({ openPastGames }) =>
      openPastGames(this.room, this.token, this.#board.mirror),
    );
  }

  /** @param {number} game 0 for none */
  async fetchReplay(game) {
    if (game === 0) return this.#toast("No game has ended yet.");
    return fetchReplay(sourceOf(this.room, game, this.token)).catch((error) => {
      this.#toast(sentence(`no replay: ${error.message.trim()}`));
    });
  }

  /**
   * @param {number} game
   * @param {boolean} review
   */
  async replay(game, review = false) {
    const viewer = import("../replay/viewer.js");
    // Fetched beside the replay. A failure is shown below, where the viewer is needed.
    viewer.catch(() => {});
    const [replay, source] = [await this.fetchReplay(game), sourceOf(this.room, game, this.token)];
    if (!replay || document.querySelector("dialog")) return;
    /** @type {typeof retryInNewRoom} */
    const deal = (layout, original) => this.#dealAgain(layout, original);
    await openLater(viewer, ({ openReplay }) =>
      openReplay(replay, source, this.#board.mirror.colourOf, {
        review,
        deal,
        you: this.#board.mirror.you,
      }),
    );
  }

  /**
   * In this room where that takes nothing from anyone, and otherwise in a new one.
   * @param {Settings} settings with the layout
   * @param {GameSettings} original of the game that had it
   */
  async #dealAgain(settings, original) {
    const { state, present } = this.#board.mirror;
    const usual = this.#usualSettings;
    const isWanted = settings.mode === "race" || present.length < 2;
    if (!this.offered.settings || state.status === "playing" || !isWanted)
      return retryInNewRoom(settings, original);
    const refusal = await this.#dealWith(state.game, settings);
    if (!refusal) noteRetry(this.room, usual);
    return refusal ?? "";
  }
}
