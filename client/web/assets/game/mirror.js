// The room as this page knows it: the last `state`, and every message since.

import { Colours } from "./colours.js";
import { whole } from "./geometry.js";
import { Grid, isCleared } from "./grid.js";
import { timeOf } from "./outcome.js";
import { ripple } from "./ripple.js";

/** @import { Diff, Notice, Pos, Progress, Race, RacerBoard, ServerMessage, State, Summary } from "../../protocol.js" */

/** A world has no end of exploded mines; only the latest keep their player's mark. */
const HITS_KEPT = 100;
/** Long enough to look up from another part of the board. */
export const POINT_MS = 4_000;

export class Mirror {
  /** @type {State} kept current, but for cells, cursors and times, which have their own fields */
  state;
  /** @type {Map<number, Pos>} */
  cursors;
  /** @type {Map<number, Grid>} the racers' boards, where this page may see them */
  copies = new Map();
  /** @type {Map<number, Pos & { until: number }>} */
  #points = new Map();
  /** @type {Map<number, number>} when each player's freeze ends */
  #thaws = new Map();
  /** @type {Colours} */
  #colours;
  #clockStart;
  #turnEnds = 0;
  #hadCompany = false;
  /** @type {number | null} */
  #overtimeEnds = null;
  #received = performance.now();
  /** @type {Summary | null} of this game, once it has ended */
  summary = null;
  /** @type {Partial<Record<Notice["what"], Notice>>} the notices that still hold */
  told = {};
  /** What this page's unanswered moves add to the totals. */
  unanswered = { revealed: 0, flags: 0 };

  /**
   * @param {State} state
   * @param {number} you
   * @param {Mirror} [earlier] of the same room
   */
  constructor(state, you, earlier) {
    this.state = state;
    const sameGame = earlier?.state.game === state.game;
    this.#colours = earlier ? earlier.#colours : new Colours();
    if (!sameGame) this.#colours.keepOnly(state.players);
    for (const { id } of state.players) this.colourOf(id);
    this.you = you;
    // A spectator who takes the only seat has met nobody by that.
    if (earlier?.me) this.#hadCompany = !earlier.isAlone;
    const { view } = state;
    this.grid = new Grid(view);
    /** What provably safe cells will show. Nothing may betray it before a click. */
    this.ahead = new Grid(view);
    // A pause hides the board, and its end brings another `state`.
    if (state.paused) state.hits = [];
    else {
      this.grid.write(state.board.map((cells, i) => [view.row + i, view.col, cells]));
      this.grid.tint(state.owners, this.colourOf);
      this.#paintCopies(state.boards ?? []);
    }
    this.grid.cleared = isCleared(state.settings, state);
    // A server that has restarted knows less of where people were than this page does.
    this.cursors = new Map(sameGame ? earlier.cursors : []);
    for (const [id, row, col] of state.cursors) this.cursors.set(id, { row, col });
    if (sameGame) this.#points = earlier.#points;
    this.told = { ...earlier?.told };
    if (!sameGame) delete this.told.left_out;
    this.#clockStart = this.#now - state.elapsed_ms;
    this.#setTimers(state);
    this.#setRace(state);
  }

  /** The time that the game's clocks go by, which a pause stops. */
  get #now() {
    return this.state.paused ? this.#received : performance.now();
  }

  get mode() {
    return this.settings.mode;
  }

  get settings() {
    return this.state.settings;
  }

  /** This page's seat; undefined for a spectator. */
  get me() {
    return this.player(this.you);
  }

  /** Whether this page's player has the only seat. */
  get isSolo() {
    return this.me !== undefined && this.state.players.length === 1;
  }

  /** Whether this page has yet to see anyone else in the room, if only watching or in the chat. */
  get isAlone() {
    const { spectators, chat } = this.state;
    this.#hadCompany ||= !this.isSolo || spectators > 0 || chat.some(({ by }) => by > 0);
    return !this.#hadCompany;
  }

  get isMuted() {
    return this.me?.muted ?? this.told.muted !== undefined;
  }

  get ended() {
    return this.state.status === "won" || this.state.status === "lost";
  }

  /** Whether the game waits for the host's `start`, or for the countdown after it. */
  get awaitsStart() {
    return this.state.needs_start || this.countdownMs !== null;
  }

  /** Those whom a start would take in. */
  get present() {
    return this.state.players.filter(({ connected, sitting_out }) => connected && !sitting_out);
  }

  /** Whether this page's player takes part in this game, and is neither out nor finished. */
  get stillPlays() {
    const [me, racer] = [this.me, this.racer(this.you)];
    const done = me?.lives === 0 || racer?.out || typeof racer?.seconds === "number";
    return me !== undefined && !me.benched && !done && !this.ended;
  }

  /** Whether a move of this page's player would be played now. */
  get mayMove() {
    const isHeld = this.state.paused || this.frozenMs(this.you) > 0;
    return this.stillPlays && !isHeld;
  }

  /** The racers, with what it takes to show them. */
  get entrants() {
    return (this.state.racers ?? []).map((racer) => {
      return { ...racer, name: this.nameOf(racer.id), colour: this.colourOf(racer.id) };
    });
  }

  /** The cells that players are pointing at, the latest last. */
  get points() {
    return new Map([...this.#points].filter(([, { until }]) => until > performance.now()));
  }

  get minesLeft() {
    const marked = this.state.flags + this.unanswered.flags + this.state.exploded;
    return this.grid.cleared ? 0 : this.settings.mines - marked;
  }

  get elapsedMs() {
    const seconds = this.racer(this.you)?.seconds;
    return typeof seconds === "number" ? seconds * 1000 : this.gameMs;
  }

  /** The game's own clock, which goes on after this page's racer has finished. */
  get gameMs() {
    if (this.summary) return timeOf(this.summary) * 1000;
    const running = this.state.status === "playing";
    return running ? this.#now - this.#clockStart : this.state.elapsed_ms;
  }

  get turnMs() {
    return Math.max(0, this.#turnEnds - this.#now);
  }

  get countdownMs() {
    const ms = this.state.countdown_ms;
    return ms === null ? null : Math.max(0, this.#received + ms - this.#now);
  }

  /** In a room with no host: the time until the contest starts by itself. */
  get startsInMs() {
    const ms = this.state.starts_in_ms;
    return typeof ms === "number" ? Math.max(0, this.#received + ms - this.#now) : null;
  }

  get overtimeMs() {
    return this.#overtimeEnds === null ? null : Math.max(0, this.#overtimeEnds - this.#now);
  }

  /** @param {number} id */
  racer(id) {
    return this.state.racers?.find((racer) => racer.id === id);
  }

  /** @param {number} id */
  frozenMs(id) {
    return this.ended ? 0 : Math.max(0, (this.#thaws.get(id) ?? 0) - this.#now);
  }

  /** @param {number | null | undefined} id */
  player(id) {
    return this.state.players.find((player) => player.id === id);
  }

  /** @param {number | null | undefined} id */
  nameOf(id) {
    return this.player(id)?.name ?? "Someone";
  }

  /** @param {number} id */
  colourOf = (id) => this.#colours.of(id);

  /**
   * @param {ServerMessage} message
   * @param {Pos} [click] for a diff: where the move was made, if this page made it
   */
  apply(message, click) {
    const { state } = this;
    switch (message.type) {
      case "diff":
        return this.#applyDiff(message, click ?? this.cursors.get(message.by ?? -1));
      case "ahead":
        return this.ahead.write(message.cells);
      case "progress":
        return this.#setTotals(message);
      case "player": {
        const known = this.player(message.id);
        return void (known ? Object.assign(known, message) : state.players.push(message));
      }
      case "left":
        state.players = state.players.filter(({ id }) => id !== message.id);
        state.standings = state.standings.filter(({ id }) => id !== message.id);
        return void this.cursors.delete(message.id);
      case "turn":
        state.turn = message.turn;
        return this.#setTimers(message);
      case "spectators":
        return void (state.spectators = message.count);
      case "cursors":
        return message.at.forEach(([id, row, col]) => this.cursors.set(id, { row, col }));
      case "race":
        return this.#setRace(message);
      case "boards":
        return state.paused ? undefined : this.#paintCopies(message.boards);
      case "standings": {
        const { standings, coop, podium } = message;
        return void Object.assign(state, { standings, coop, podium });
      }
      case "point": {
        const { by, row, col } = message;
        this.#points.delete(by);
        return void this.#points.set(by, { row, col, until: performance.now() + POINT_MS });
      }
      case "notice":
        this.told[message.what] = message;
        if (message.what === "unmuted") delete this.told.muted;
        if (message.what === "unranked") state.ranked = false;
        return;
      case "summary":
        this.summary = message;
        state.hits = message.hits;
        return this.#setScores(message.players.map(({ id, score }) => [id, score]));
    }
  }

  /**
   * The mines of a diff that this mirror has not yet seen go off.
   * @param {Diff} diff
   */
  newHits({ hits = [] }) {
    return hits.filter(
      ([, row, col]) => !this.state.hits.some((h) => h[1] === row && h[2] === col),
    );
  }

  /**
   * @param {Diff} diff
   * @param {Pos | undefined} click
   */
  #applyDiff(diff, click) {
    ripple(this.grid, diff.cells, click);
    this.grid.write(diff.cells);
    this.grid.tint(diff.owners ?? [], this.colourOf);
    this.state.hits = [...this.state.hits, ...this.newHits(diff)].slice(-HITS_KEPT);
    this.state.turn = diff.turn ?? null;
    if (diff.by !== null && diff.score !== null) this.#setScores([[diff.by, diff.score]]);
    this.#setTotals(diff);
    this.#setTimers(diff);
  }

  /** @param {Diff | Progress} totals */
  #setTotals({ seq, status, lives, revealed, flags, exploded = 0, scores = [] }) {
    if (this.state.status === "waiting") this.#clockStart = performance.now();
    this.state.elapsed_ms = this.elapsedMs;
    Object.assign(this.state, { seq, status, lives, revealed, flags, exploded });
    this.grid.cleared = isCleared(this.settings, this.state);
    this.#setScores(scores);
  }

  /** @param {Partial<Race>} race */
  #setRace({ racers = [], overtime_ms }) {
    this.state.racers = racers;
    for (const { id, frozen_ms } of racers)
      if (frozen_ms) this.#thaws.set(id, this.#now + frozen_ms);
    this.#overtimeEnds = typeof overtime_ms === "number" ? this.#now + overtime_ms : null;
    for (const [id, grid] of this.copies)
      grid.cleared = typeof this.racer(id)?.seconds === "number";
  }

  /** @param {RacerBoard[]} boards */
  #paintCopies(boards) {
    for (const { id, cells } of boards) {
      const grid = this.copies.get(id) ?? new Grid(whole(this.settings));
      grid.write(cells);
      this.copies.set(id, grid);
    }
  }

  /** @param {[number, number][]} scores */
  #setScores(scores) {
    const byId = new Map(scores);
    for (const player of this.state.players) player.score = byId.get(player.id) ?? player.score;
  }

  /** @param {Pick<Diff, "frozen" | "turn_ms">} message */
  #setTimers({ frozen = [], turn_ms }) {
    const now = this.#now;
    for (const [id, ms] of frozen) this.#thaws.set(id, now + ms);
    if (typeof turn_ms === "number") this.#turnEnds = now + turn_ms;
  }
}
