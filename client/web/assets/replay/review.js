// The review on top of a replay: its verdicts, the odds at each step, and the proof of a cell.

import { centre, contains, nearest, samePos, whole } from "../game/geometry.js";
import { fetchOdds, fetchReview } from "../net/routes.js";
import { button, fill, h } from "../ui/dom.js";
import { failure } from "../ui/format.js";
import { iconButton } from "../ui/icons.js";
import { marksOfChord } from "./chord-marks.js";
import { explain, figuresOf, verdictOf } from "./review-text.js";
import { placeOf } from "./timeline.js";

/** @import { Mode, Pos, Review, ReviewedMove, Settings, StepOdds } from "../../protocol.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Source } from "../net/routes.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Viewer
 * @property {(position: number, cell?: Pos) => void} seek pauses there, with the cell in sight
 * @property {(cell: Pos) => void} bring into sight
 * @property {() => void} redraw
 * @property {number} [you] whose mistakes matter most
 * @property {(settings: Settings) => Promise<string>} deal gives why not
 */

export class Reviewer {
  /** The marks on the timeline. */
  ticks = h("div", { class: "ticks", "aria-hidden": "true" });
  /** @type {number | undefined} in a race, whose board is shown */
  racer;
  #text = h("div", { class: "verdict", role: "status" }, "Loading…");
  /** @type {Review | null} */
  #review = null;
  /** @type {Pos | undefined} */
  #cell;
  /** @type {{ moment: string, query: string, odds: StepOdds } | null} */
  #known = null;
  #asking = false;
  #playing = false;
  #timeline;
  #source;
  #viewer;
  #racers;

  /**
   * @param {Timeline} timeline
   * @param {Source} source
   * @param {Viewer} viewer
   */
  constructor(timeline, source, viewer) {
    this.#timeline = timeline;
    this.#source = source;
    this.#viewer = viewer;
    [this.racer] = timeline.copies.keys();
    const racers = timeline.replay.players.filter(({ id }) => timeline.copies.has(id));
    const options = racers.map(({ id, name }) => h("option", { value: id }, name));
    this.#racers = h("select", { "aria-label": "Racer", hidden: racers.length < 2 }, ...options);
    this.#racers.addEventListener("change", () => {
      this.racer = Number(this.#racers.value);
      viewer.seek(timeline.position);
    });
    const tools = h(
      "div",
      { class: "review-tools" },
      iconButton("previous", "Previous mistake", () => this.jump(-1)),
      iconButton("next", "Next mistake", () => this.jump(1)),
      this.#racers,
      button("", () => this.#tryAgain("coop"), "Try again"),
      button("", () => this.#tryAgain("race"), "As a race"),
      h("small", { class: "for-mouse" }, "Shift and the arrows point at a cell."),
    );
    this.element = h("section", { class: "review", "aria-label": "Review" }, this.#text, tools);
    fetchReview(source).then(
      (review) => this.#begin(review),
      (error) => fill(this.#text, failure(error)),
    );
  }

  get #marked() {
    return this.#review?.moves.filter(({ verdict }) => verdict !== "proved") ?? [];
  }

  get #moment() {
    return `step=${this.#timeline.position}${this.racer ? `&player=${this.racer}` : ""}`;
  }

  get #query() {
    return this.#moment + (this.#cell ? `&row=${this.#cell.row}&col=${this.#cell.col}` : "");
  }

  /** The odds that fit the board as it is shown. */
  get risks() {
    return this.#known?.moment === this.#moment ? this.#known.odds.risk : undefined;
  }

  get #isPointing() {
    return !this.#playing && !this.#timeline.atEnd;
  }

  /** @returns {Mark[]} */
  get marks() {
    if (!this.#cell || !this.#isPointing) return [];
    return [...marksOfChord(this.#nextMove), { ...this.#cell, colour: "cursor" }];
  }

  get proof() {
    return this.#isPointing && this.#known?.query === this.#query ? this.#known.odds.proof : null;
  }

  /** @param {Review} review */
  #begin(review) {
    this.#review = review;
    for (const { step, verdict } of this.#marked) {
      const tick = this.ticks.appendChild(h("i", { class: verdict }));
      tick.style.left = `${(100 * step) / this.#timeline.replay.steps.length}%`;
    }
    const hits = this.#marked.filter(({ hit }) => hit);
    // The last mine of a lost game is the one that lost it, whoever set it off.
    const own =
      !this.#timeline.replay.summary.fatal && hits.findLast(({ by }) => by === this.#viewer.you);
    this.#goBefore(own || hits.at(-1), Infinity);
  }

  /** @param {-1 | 1} way */
  jump(way) {
    const ahead = this.#marked.filter(({ step }) => way * (step - this.#timeline.position) > 0);
    this.#goBefore(ahead.at(way > 0 ? 0 : -1), way * Infinity);
  }

  /**
   * @param {ReviewedMove | undefined} move
   * @param {number} otherwise the position to go to without one
   */
  #goBefore(move, otherwise) {
    if (move && this.racer) this.#racers.value = String((this.racer = move.by));
    this.#viewer.seek(move?.step ?? otherwise, move);
  }

  /** @param {Pos} pos */
  pointAt(pos) {
    const isNew = !this.#cell || !samePos(pos, this.#cell);
    if (!isNew || !contains(whole(this.#timeline.replay.settings), pos)) return;
    this.#cell = pos;
    this.#show();
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  pointBy(rows, cols) {
    const { settings } = this.#timeline.replay;
    const { row, col } = this.#cell ?? centre(settings);
    const pos = nearest(settings, { row: row + rows, col: col + cols });
    this.pointAt(pos);
    this.#viewer.bring(pos);
  }

  /** @param {boolean} playing */
  stepped(playing) {
    const [row, col] = this.#nextMove?.riskiest ?? [];
    const { replay, position } = this.#timeline;
    this.#cell =
      row === undefined || col === undefined ? placeOf(replay.steps[position]) : { row, col };
    this.#playing = playing;
    this.#show();
  }

  get #nextMove() {
    return this.#review?.moves.find(({ step }) => step === this.#timeline.position);
  }

  #show() {
    const [review, move, known] = [this.#review, this.#nextMove, this.#known];
    if (!review) return;
    if (this.#timeline.atEnd) return fill(this.#text, ...figuresOf(review));
    const mover = review.players.length > 1 && review.players.find(({ id }) => id === move?.by);
    const verdict =
      move &&
      h(
        "p",
        { class: move.verdict },
        "Next",
        mover && h("bdi", {}, `, ${mover.name}`),
        `: ${verdictOf(move)}`,
      );
    const isCurrent = known?.query === this.#query;
    fill(
      this.#text,
      verdict,
      isCurrent && this.#cell && h("p", {}, explain(known.odds, this.#cell)),
    );
    this.#viewer.redraw();
    if (!isCurrent && !this.#playing) void this.#askForOdds();
  }

  /** One request at a time, so that a dragged slider does not queue one for each step. */
  async #askForOdds() {
    if (this.#asking) return;
    const [moment, query] = [this.#moment, this.#query];
    this.#asking = true;
    const odds = await fetchOdds(this.#source, query).catch((error) =>
      fill(this.#text, failure(error)),
    );
    this.#asking = false;
    if (!odds) return;
    this.#known = { moment, query, odds };
    this.#show();
  }

  /** @param {Mode} mode */
  async #tryAgain(mode) {
    if (!this.#review) return;
    const { settings, mines, players } = this.#timeline.replay;
    const lives = mode === settings.mode ? settings.lives : undefined;
    const { rows, cols } = settings;
    const refusal = await this.#viewer.deal({
      mode,
      rows,
      cols,
      lives,
      layout: players.find(({ id }) => id === this.racer)?.mines ?? mines,
      opening: this.#review.opening,
    });
    if (refusal) fill(this.#text, refusal);
  }
}
