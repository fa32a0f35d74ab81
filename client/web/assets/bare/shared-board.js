// A game on one board, for a screen that nobody attends: the board, its counters and the scores.

import { BoardView } from "../board/view.js";
import { centre } from "../game/geometry.js";
import { Grid } from "../game/grid.js";
import { Gallery } from "../race/gallery.js";
import { headline } from "../room/panels/result-text.js";
import { Follower } from "../room/play/follower.js";
import { marksOf } from "../room/play/player-marks.js";
import { ViewLoader } from "../room/play/view-loader.js";
import { Counters } from "../room/status/counters.js";
import { h, setText } from "../ui/dom.js";
import { brief, countdown } from "../ui/format.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Entry } from "../race/entries.js" */

/** More would not fit beside the board. */
const MOST_SCORES = 12;
/** The share of the canvas in which the followed player may be before the camera moves. */
const SLACK = 0.5;
/** In CSS pixels: around the board, and the least cell at which a board is shown whole. */
const [PADDING, LEAST_CELL] = [8, 8];
const NO_GRID = new Grid({ row: 0, col: 0, rows: 0, cols: 0 });

export class SharedBoard {
  /** @type {Mirror | null} */
  #mirror = null;
  #view = new BoardView(
    () => ({
      grid: this.#mirror?.grid ?? NO_GRID,
      marks: this.#mirror ? marksOf(this.#mirror) : [],
    }),
    { role: "img", "aria-label": "The board" },
  );
  #follower = new Follower();
  #counters = new Counters();
  #headline = h("p", { class: "broadcast-headline", role: "status" });
  #scores = new Gallery("Players");
  #viewLoader;
  element = h(
    "div",
    { class: "broadcast bare-game" },
    h("header", {}, this.#counters.element, this.#headline),
    h("div", { class: "broadcast-body" }, h("div", {}, this.#view.canvas), this.#scores.element),
  );

  /** @param {Connection} connection */
  constructor(connection) {
    this.#viewLoader = new ViewLoader(connection, this.#view.camera);
    this.#view.onframe = () => this.element.hidden || this.#viewLoader.check();
  }

  /** @param {Mirror} mirror from a new `state` */
  replace(mirror) {
    const { state, settings } = mirror;
    if (state.game !== this.#mirror?.state.game)
      this.#view.camera.reset(settings, state.last_move ?? centre(settings));
    this.#mirror = mirror;
    this.#viewLoader.received(state.view);
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { camera } = this.#view;
    const { settings, state, summary, cursors } = mirror;
    const [width, height] = [camera.width, camera.height].map(
      (it) => it / camera.density - 2 * PADDING,
    );
    const fitting = Math.min(width / settings.cols, height / settings.rows);
    camera.chosenCell = fitting >= LEAST_CELL ? fitting : null;
    this.#follower.update(mirror, camera.pannable);
    const focus = summary?.fatal ?? cursors.get(this.#follower.player ?? 0) ?? state.last_move;
    if (focus) camera.bring(focus, SLACK);
    this.#view.redraw();
    this.#counters.update(mirror);
    const turn = state.turn === null ? "" : `${mirror.nameOf(state.turn)}'s turn`;
    setText(this.#headline, summary ? headline(summary, null) : turn);
    this.#scores.update(scoresOf(mirror));
  }

  dispose() {
    this.#view.dispose();
    this.#scores.dispose();
  }
}

/**
 * @param {Mirror} mirror
 * @returns {Entry[]}
 */
function scoresOf(mirror) {
  const playing = mirror.state.players.filter(
    (it) => it.score !== 0 || (it.connected && !it.benched),
  );
  const best = playing.toSorted((a, b) => b.score - a.score).slice(0, MOST_SCORES);
  return best.map(({ id, name, score }) => {
    const frozenMs = mirror.frozenMs(id);
    return {
      id,
      name,
      colour: mirror.colourOf(id),
      progress: Math.max(0, score) / Math.max(1, best[0].score),
      result: brief(score),
      ...(frozenMs > 0 && { status: "frozen", statusText: countdown(frozenMs) }),
    };
  });
}
