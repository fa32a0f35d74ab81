// The live board: this player's cursor and presses, everyone else's marks, and whom to follow.

import { listenToMouse } from "../../board/input/mouse.js";
import { Recogniser } from "../../board/input/recogniser.js";
import { listenToTouch } from "../../board/input/touch.js";
import { BoardView } from "../../board/view.js";
import { centre, contains, nearest, samePos } from "../../game/geometry.js";
import { PRESSED } from "../../game/grid.js";
import { StoredValue } from "../../net/storage.js";
import { h, setText } from "../../ui/dom.js";
import { cellName, place, sentence } from "../../ui/format.js";
import { Follower } from "./follower.js";
import { IdleClicks } from "./idle-clicks.js";
import { Intent } from "./intent.js";
import { marksOf } from "./player-marks.js";
import { PendingMoves } from "./pending-moves.js";
import { ViewLoader } from "./view-loader.js";
import { Why } from "./why.js";
import { ZoomMemory } from "./zoom-memory.js";

/** @import { Hint, Pos } from "../../../protocol.js" */
/** @import { Gesture, InputHandler, Press } from "../../board/input/recogniser.js" */
/** @import { Mark } from "../../board/marks.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Connection } from "../../net/connection.js" */

/** The server passes cursors on no more often than this. */
const CURSOR_MS = 100;
/** The share of the canvas in which a cell may be before the camera goes after it. */
const SLACK = { hint: 0.9, cursor: 0.8, followed: 0.5, jump: 0 };
/** On a board of up to this many cells a side, nobody needs help to find the others. */
const EASILY_CROSSED = 16;

export class BoardController {
  /** @type {Hint | null} */
  hint = null;
  /** The game that this page has asked to replace, so that the next is no surprise. */
  replacing = 0;
  /** From asking for a hint or an edge until the user turns to something else. */
  awaitsHint = false;
  /** While it is on, the next press points at its cell, and is no move. */
  pointing = false;
  /** Tells a screen reader what is under the cursor. */
  reader = h("p", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });
  /** @type {(id: number) => void} a racer is on another board, so no camera can follow them */
  followRacer = () => {};
  #connection;
  #cursorTimer = 0;
  #cursorShown = false;
  #follower = new Follower();
  #idleClicks;
  #zoomMemory;
  /** @type {StoredValue<Pos & { game: number }>} the cursor, for a reload */
  #place;

  /**
   * @param {string} room
   * @param {Mirror} mirror
   * @param {Connection} connection
   * @param {() => void} changed called when the panels may have something new to show
   */
  constructor(room, mirror, connection, changed) {
    this.#place = new StoredValue("sessionStorage", `place ${room}`);
    this.mirror = mirror;
    this.#connection = connection;
    this.changed = changed;
    this.why = new Why(connection);
    this.moves = new PendingMoves(connection, () => this.mirror);
    this.intent = new Intent(this.moves);
    this.view = new BoardView(() => this.#scene(), {
      tabindex: 0,
      role: "application",
      "aria-label": "Board. Arrow keys move, space reveals, f flags, question mark lists all keys.",
    });
    this.#idleClicks = new IdleClicks(this.view.canvas, connection);
    this.viewLoader = new ViewLoader(connection, this.view.camera);
    this.#zoomMemory = new ZoomMemory(this.view.camera);
    this.view.isSolo = () => this.mirror.isSolo;
    this.view.onframe = () => {
      this.viewLoader.check();
      this.#zoomMemory.save();
    };
    this.recogniser = new Recogniser(this.view, this.#handler());
    listenToMouse(this.view, this.recogniser);
    listenToTouch(this.view, this.recogniser);
    /** This user's own place, which stays behind while they follow someone. */
    this.cursor = this.#begin();
    this.#cursorShown = mirror.me !== undefined && matchMedia("(hover: hover)").matches;
    this.viewLoader.received(mirror.state.view);
  }

  /** The player whom the camera follows. */
  get following() {
    return this.#follower.player;
  }

  /** The cell that the user looks at: the followed player's, or their own. */
  get focus() {
    if (this.following === null) return this.cursor;
    const { points, cursors, state } = this.mirror;
    // Of one who is away, only the room's last move may be known.
    return (
      points.get(this.following) ?? cursors.get(this.following) ?? state.last_move ?? this.cursor
    );
  }

  /** @param {Mirror} mirror from a new `state` */
  replace(mirror) {
    const { game, paused, needs_start } = this.mirror.state;
    const dealt = mirror.state.game !== game && this.replacing < game;
    const startedWithoutCountdown = needs_start && !mirror.awaitsStart;
    if (!mirror.isSolo && (dealt || startedWithoutCountdown || paused !== mirror.state.paused))
      this.view.surprise();
    const resized =
      mirror.settings.rows !== this.mirror.settings.rows ||
      mirror.settings.cols !== this.mirror.settings.cols;
    this.mirror = mirror;
    this.viewLoader.received(mirror.state.view);
    if (mirror.state.game === game && !resized) return;
    this.hint = null;
    this.why.reset();
    this.intent.reset();
    this.#follower.automatic = true;
    this.cursor = this.#begin();
  }

  /**
   * The user has asked for a new game, and their next press is for its board.
   * @param {number | null} id of the request, where that board may be played before it comes
   */
  expectNewGame(id) {
    this.replacing = this.moves.game;
    if (id !== null) this.moves.expectBoard(id);
    this.intent.reset();
    this.view.canvas.focus({ preventScroll: true });
    this.changed();
  }

  /** Catches up with the mirror. */
  update() {
    const { mirror, hint } = this;
    const { prediction } = this.moves;
    mirror.unanswered = prediction.totals;
    if (hint && (mirror.ended || !"EF?".includes(mirror.grid.char(hint)))) this.hint = null;
    this.view.camera.overview = mirror.ended;
    this.#follower.update(mirror, this.view.camera.pannable);
    if (this.following !== null) this.view.camera.bring(this.focus, SLACK.followed);
    else {
      const char = prediction.charAt(this.cursor);
      const what = cellName(char === PRESSED ? "E" : char);
      setText(this.reader, sentence(`${place(this.cursor)}: ${what}`));
    }
    this.view.redraw();
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  step(rows, cols) {
    this.goTo({ row: this.focus.row + rows, col: this.focus.col + cols }, SLACK.cursor);
  }

  /**
   * @param {Pos} pos
   * @param {number} slack
   */
  goTo(pos, slack = SLACK.jump) {
    this.#roam();
    this.#cursorShown = true;
    this.#moveCursor(nearest(this.mirror.settings, pos));
    this.view.camera.bring(this.cursor, slack);
    this.changed();
  }

  /** @param {Hint} hint */
  showHint(hint) {
    this.hint = hint;
    this.why.reset();
    // A late hint must not take the cursor or the camera from someone who has played on.
    if (this.awaitsHint) this.goTo(hint, SLACK.hint);
  }

  /** @param {Pos} mine that this player has just set off */
  showOwnMine(mine) {
    this.hint = null;
    this.why.reset(mine);
  }

  /** @param {Pos} edge as with a hint, it moves nobody who has played on */
  showEdge(edge) {
    if (!this.awaitsHint) return;
    this.goTo(edge);
    this.view.surprise();
  }

  /** Brings the mine that lost the game into sight. */
  showEnd() {
    const { camera } = this.view;
    const fatal = this.mirror.summary?.fatal;
    camera.overview = true;
    this.why.reset();
    // On a phone, the result has just taken some of the board's height.
    this.view.resize();
    if (fatal && camera.pannable) this.goTo(fatal, SLACK.followed);
  }

  /** @param {number | null} id */
  follow(id) {
    if (id === null) return this.goTo(this.focus, 1);
    if (this.mirror.mode === "race") return this.followRacer(id);
    if (id === this.mirror.you) return this.goTo(this.cursor);
    this.#follower.choose(id);
    this.view.camera.bring(this.focus, SLACK.jump);
    this.changed();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Gesture} gesture to be made at the cursor
   */
  act(event, gesture) {
    // Where someone else points is no place for a move made blind.
    if (this.following === null) this.recogniser.key(event, gesture, this.cursor);
    this.view.canvas.focus({ preventScroll: true });
    this.goTo(this.focus, 1);
  }

  /** @param {boolean} on */
  setPointing(on) {
    this.pointing = on;
    this.recogniser.cancel();
    this.changed();
  }

  /** @param {Pos} pos to be shown to everyone */
  pointAt({ row, col }) {
    this.#connection.ask({ type: "point", row, col });
    this.setPointing(false);
    // The second half of a double tap would reveal what may well be a mine.
    this.view.surprise();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.view.camera.zoom(factor);
    this.changed();
  }

  toggleZoom() {
    this.view.camera.toggleZoom();
    this.view.camera.bring(this.focus, SLACK.followed);
    this.changed();
  }

  /** Drops the hint, stops pointing and following, and gives the board the keys. */
  resume() {
    this.pointing = false;
    this.hint = null;
    this.why.reset();
    this.view.canvas.focus();
    this.goTo(this.focus, 1);
  }

  /** Points the camera at where the user was, or else the others are, and returns that place. */
  #begin() {
    const { settings, state, cursors, you } = this.mirror;
    const large = Math.max(settings.rows, settings.cols) > EASILY_CROSSED;
    const stored = this.#place.read();
    const own = stored?.game === state.game ? stored : cursors.get(you);
    const lively = own ?? state.last_move ?? [...cursors.values()][0];
    const pos = large && lively ? nearest(settings, lively) : centre(settings);
    if (lively) this.#place.write({ ...pos, game: state.game });
    this.#zoomMemory.restore(settings);
    this.view.camera.reset(settings, pos);
    return pos;
  }

  /** @returns {InputHandler} */
  #handler() {
    return {
      takesPresses: () => this.pointing || this.#playable,
      look: (pos) => this.intent.look(pos),
      point: (pos) => {
        if (this.recogniser.presses.length > 0) this.awaitsHint = false;
        if (this.following === null) this.#moveCursor(pos);
      },
      play: (press) => this.#play(press),
      moved: (zoomed) => {
        if (zoomed && this.following !== null) return this.changed();
        this.#roam();
        const { visible } = this.view.camera;
        const middle = centre(visible);
        const pos = { row: visible.row + middle.row, col: visible.col + middle.col };
        if (!contains(visible, this.cursor)) this.#moveCursor(pos);
      },
    };
  }

  get #playable() {
    const { me, ended, state } = this.mirror;
    const isOpen = this.moves.awaitsBoard || !(ended || state.paused);
    return this.#connection.online && me !== undefined && isOpen && !this.pointing;
  }

  /** @param {Press} press */
  #play(press) {
    if (!press.target || !this.mirror.me) return;
    this.why.pressed(press, this.mirror);
    if (this.#playable && !this.intent.play(press, this.mirror.mode))
      this.#idleClicks.count(press.target, this.mirror);
    this.#roam();
    this.#moveCursor(press.target.pos);
    if (this.pointing) this.pointAt(press.target.pos);
    this.changed();
  }

  #roam() {
    if (this.following !== null) this.changed();
    this.#follower.choose(null);
    this.awaitsHint = false;
  }

  /** @param {Pos} pos */
  #moveCursor({ row, col }) {
    if (samePos({ row, col }, this.cursor)) return;
    this.cursor = { row, col };
    this.#place.write({ row, col, game: this.mirror.state.game });
    this.changed();
    if (this.#cursorTimer) return;
    this.#cursorTimer = setTimeout(() => {
      this.#cursorTimer = 0;
      const { me, mode, settings } = this.mirror;
      const isShared = me && (mode !== "race" || settings.own_boards || settings.show_boards);
      if (isShared) this.#connection.send({ type: "cursor", ...this.cursor });
    }, CURSOR_MS);
  }

  #scene() {
    const { mirror, cursor, hint, moves } = this;
    /** @type {Mark[]} */
    const marks = moves.awaitsBoard ? [] : marksOf(mirror);
    if (this.#cursorShown && this.following === null) marks.push({ ...cursor, colour: "cursor" });
    if (hint?.risk === 0) marks.unshift({ row: hint.row, col: hint.col, colour: "safe" });
    else if (hint)
      marks.push({ row: hint.row, col: hint.col, colour: "hint", label: "?", brief: true });
    const attention = this.following === null ? cursor : null;
    const { prediction } = moves;
    const held = (this.#playable ? this.recogniser.presses : []).flatMap((press) => {
      const move = this.intent.moveFor(press, mirror.mode);
      return move ? prediction.previewsOfHeld(move) : [];
    });
    const proof = moves.awaitsBoard ? null : (this.why.answer ?? hint)?.proof;
    return {
      grid: moves.grid,
      marks,
      proof,
      previews: [...prediction.previews, ...held],
      attention,
    };
  }
}
