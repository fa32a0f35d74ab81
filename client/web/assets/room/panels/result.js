// The end screen. It stays through the next game, since a friend may start that at once.

import { timeOf } from "../../game/outcome.js";
import { resultOf } from "../../race/ranking.js";
import { newsOf } from "../../records/news.js";
import { hasReview } from "../../replay/reviewable.js";
import { button, h, nameTag, setText, table } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { brief, duration, percent, place } from "../../ui/format.js";
import { blame, headline, nameIn } from "./result-text.js";
import { StandingsLine } from "./standings.js";

/** @import { Mode, PlayerResult, Status, Summary } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Commands } from "../commands.js" */

const HITS_LISTED = 5;

export class Result {
  #title = h("h2");
  #body = h("div", { class: "stack" });
  /** The last game that ended, or 0. */
  game = 0;
  /** It ended before this page came. Its summary is in a replay, too large to fetch unasked. */
  #missed = false;
  #commands;
  #expand;
  #rematch;
  #review;
  #standings;
  /** @type {(() => void) | null} */
  #explain = null;
  #why = button("why", () => this.#explain?.(), "Why was it a mine?");
  #because = h("p", { class: "because" });
  #dismiss = iconButton("close", "Dismiss", () => (this.element.hidden = true));

  /**
   * @param {Commands} commands
   * @param {() => void} expand shows all of a previous game's result
   */
  constructor(commands, expand) {
    this.#commands = commands;
    this.#expand = expand;
    this.#standings = new StandingsLine(() => commands.evening.showStandings());
    this.#rematch = button("primary", () => commands.newGame(), "Rematch");
    this.#rematch.dataset.deals = "";
    const replay = button("", () => commands.replay(this.game), "Replay");
    this.#review = button("", () => commands.replay(this.game, true), "Review");
    /** @type {HTMLElement} */
    this.element = h(
      "section",
      { class: "panel result", "aria-label": "Result", tabindex: -1, hidden: true },
      h("header", {}, this.#title, button("plain more", expand, "Details"), this.#dismiss),
      this.#body,
      this.#standings.element,
      h("div", { class: "row" }, this.#rematch, this.#review, replay),
    );
  }

  /**
   * @param {Mirror} mirror
   * @returns {boolean} whether there is a result to show
   */
  reopen(mirror) {
    this.element.hidden = this.game === 0;
    if (this.#missed) void this.#load(mirror);
    return this.game > 0;
  }

  /**
   * @param {Mirror} mirror
   * @returns {boolean} whether a game has just ended
   */
  update(mirror) {
    const { summary, ended, state } = mirror;
    const fresh = summary !== null && summary.game !== this.game;
    const missed = ended ? 0 : (state.previous_game ?? 0);
    if (fresh) this.#report(summary, mirror.mode, mirror);
    else if (missed > this.game)
      this.#show(missed, null, button("", this.#expand, "Show the result"));
    setText(this.#title, ended ? `Game ${this.game}` : "Previous game");
    this.#standings.update(mirror);
    const { why } = this.#commands;
    this.#explain = ended ? why.offer(mirror) : null;
    this.#why.hidden = !this.#explain;
    setText(this.#because, (ended && why.answer?.because) || "");
    this.#dismiss.hidden = ended;
    const { newGame, nextRace } = this.#commands.offered;
    const again = mirror.settings.daily ? "Play again" : "Rematch";
    setText(this.#rematch, nextRace ? "Next race" : again);
    this.#title.parentElement?.classList.toggle("unseen", ended);
    this.element.classList.toggle("current", ended);
    this.#rematch.hidden = !ended || !(newGame || nextRace);
    return fresh;
  }

  /** @param {Mirror} mirror */
  async #load(mirror) {
    const replay = await this.#commands.fetchReplay(this.game);
    if (replay?.game === this.game) this.#report(replay.summary, replay.settings.mode, mirror);
  }

  /**
   * @param {Summary} summary
   * @param {Mode} mode
   * @param {Mirror} mirror
   */
  #report(summary, mode, mirror) {
    this.#show(summary.game, summary.status, ...report(summary, mode, mirror));
    this.#review.hidden = !summary.settings || !hasReview(summary.settings);
    const headline = this.#body.firstElementChild;
    if (summary.players.some(({ mines_hit }) => mines_hit > 0))
      headline?.after(this.#why, this.#because);
    if (!mirror.me || summary.settings?.custom) return;
    // The result stands without the news.
    void newsOf(this.#commands.room, summary.game).then(
      (news) => headline?.after(...news),
      () => {},
    );
  }

  /**
   * @param {number} game
   * @param {Status | null} status null while it is not known
   * @param {...Child} content
   */
  #show(game, status, ...content) {
    this.game = game;
    this.#missed = status === null;
    this.element.hidden = false;
    this.element.dataset.status = status ?? "";
    // A new element, since one that is hidden cannot be scrolled back to its top.
    const body = h("div", { class: "stack" }, ...content);
    this.#body.replaceWith(body);
    this.#body = body;
  }
}

/**
 * @param {Summary} summary
 * @param {Mode} mode
 * @param {Mirror} mirror
 */
function report(summary, mode, { you, colourOf }) {
  const { three_bv, largest_plus, fatal, status } = summary;
  const seconds = timeOf(summary);
  const hasFinisher = summary.players.some((it) => typeof it.seconds === "number");
  const isCleared = status === "won" && (mode === "race" ? hasFinisher : mode !== "flags");
  const timed = three_bv !== null && seconds > 0 && isCleared;
  const isShared = summary.players.length > 1;
  const figures = [
    ["Time", duration(seconds)],
    ["3BV", three_bv !== null && brief(three_bv)],
    ["3BV/s", timed && (three_bv / seconds).toFixed(2)],
    ["Largest plus", isShared && mode !== "race" && largest_plus && brief(largest_plus.order)],
    ...(isShared ? [] : soloFigures(summary, mode)),
  ].filter(([, value]) => value);
  // The headline has told of a loss's only mine.
  const hits = !isShared || (status === "lost" && summary.hits.length === 1) ? [] : summary.hits;
  /** @param {number} id */
  const name = (id) => nameTag(nameIn(summary, id), colourOf(id));
  return [
    h("h3", {}, headline(summary, you)),
    fatal && h("p", {}, blame(fatal)),
    isShared && ranking(summary, mode, name),
    h(
      "dl",
      { class: "figures" },
      ...figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    hits.length > 0 &&
      h(
        "ul",
        { class: "hits", "aria-label": "Mines hit" },
        ...hits
          .slice(-HITS_LISTED)
          .map(([id, row, col]) => h("li", {}, icon("mine"), name(id), place({ row, col }))),
      ),
  ];
}

/**
 * What a ranking of one would say, less the noughts.
 * @param {Summary} summary
 * @param {Mode} mode
 */
function soloFigures({ players: [player], status }, mode) {
  const { hints = 0, mines_hit = 0, score = 0 } = player ?? {};
  return [
    ["Hints", hints > 0 && brief(hints)],
    ["Mines hit", mines_hit > Number(status === "lost") && brief(mines_hit)],
    ["Score", (mode === "versus" || mode === "flags") && brief(score)],
  ];
}

/**
 * @param {Summary} summary
 * @param {Mode} mode
 * @param {(id: number) => HTMLElement} name
 */
function ranking({ players }, mode, name) {
  /** @param {PlayerResult} player */
  const time = ({ seconds, progress }) =>
    typeof (seconds ?? progress) === "number"
      ? resultOf({ progress: progress ?? 1, seconds })
      : "–";
  const total = players.reduce((sum, { score }) => sum + score, 0);
  /** @type {[heading: string, shown: boolean, value: (player: PlayerResult) => string][]} */
  const all = [
    ["Moves", mode !== "coop", ({ moves }) => brief(moves)],
    ["Hints", players.some(({ hints }) => hints > 0), ({ hints }) => brief(hints)],
    ["Mines", mode !== "flags", ({ mines_hit }) => brief(mines_hit)],
    ["Plus", mode === "versus", ({ plus }) => `+${5 * (plus?.order ?? 0)}`],
    ["Share", mode === "coop", ({ score }) => percent(score / total || 0)],
    ["Score", mode !== "race", ({ score }) => brief(score)],
    ["Result", mode === "race", time],
  ];
  const columns = all.filter(([, shown]) => shown);
  /** @param {PlayerResult} player */
  const row = (player) => [name(player.id), ...columns.map(([, , value]) => value(player))];
  return table(
    ["Player", ...columns.map(([heading]) => heading)],
    players.toSorted((a, b) => b.score - a.score).map(row),
  );
}
