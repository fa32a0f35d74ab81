// One's records, progress and games.

import { Colours } from "../game/colours.js";
import { storedProfile } from "../net/profile.js";
import { fetchProfile, fetchReplay } from "../net/routes.js";
import { openReplay } from "../replay/viewer.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h, table } from "../ui/dom.js";
import { count, duration, extent, failure, presetName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { askForCode, confirmForgetting, showCode } from "./carry.js";
import { progressChart } from "./chart.js";

/** @import { PastGame, Profile, Record } from "../../protocol.js" */

export async function openRecords() {
  const secret = storedProfile.read();
  const note = h("p", { class: "muted", role: "status" }, "Loading…");
  const content = h("div", { class: "stack" });
  const actions = h("div", { class: "row" }, button("", askForCode, "Enter a code"));
  openDialog("Your records", h("div", { class: "stack" }, note, content, actions)).classList.add(
    "records",
  );
  /** @param {Error} error */
  const complain = (error) => fill(note, failure(error));

  /** @param {Record} record */
  async function replayBest({ replay: path }) {
    const [source, colours] = [{ path: path ?? "", token: secret }, new Colours()];
    const replay = await fetchReplay(source);
    if (!document.querySelector("dialog.replay"))
      openReplay(replay, source, (id) => colours.of(id));
  }

  /** @param {Profile} profile */
  function show(profile) {
    const { name, records, games, next } = profile;
    async function showOlder() {
      const older = await fetchProfile(secret, next);
      if (older) show({ ...older, games: [...games, ...older.games] });
    }
    const played = records.filter((record) => record.played > 0);
    fill(note, h("bdi", {}, name), ". Games alone count, with one life, no hint and no pause.");
    fill(
      content,
      ...played.map((record) => part(record, games, () => replayBest(record).catch(complain))),
      games.length > 0 &&
        h("div", { class: "history" }, table(["Game", "Date", "Result"], games.map(row))),
      next !== null && button("plain", () => showOlder().catch(complain), "Older games"),
    );
  }

  const profile = await fetchProfile(secret).catch(complain);
  if (profile === null)
    fill(note, "No games yet. If you have played on another device, enter its code.");
  if (!profile || !secret) return;
  show(profile);
  actions.prepend(button("", () => showCode(secret), "Show my code"));
  actions.append(button("", () => confirmForgetting(secret, complain), "Forget me"));
}

/**
 * @param {Record} record
 * @param {PastGame[]} games
 * @param {() => unknown} replay
 */
function part(record, games, replay) {
  const { preset, no_guess, best_s, average_s, three_bv_per_s, efficiency } = record;
  const name = presetName(preset, no_guess);
  const figures = [
    ["Won", `${record.won} of ${record.played}`],
    ["Average", average_s !== null && duration(average_s)],
    ["3BV/s", three_bv_per_s?.toFixed(2)],
    ["Efficiency", efficiency && `${Math.round(100 * efficiency)}%`],
    ["Streak", `${record.streak} (${record.best_streak})`],
  ].filter(([, value]) => value);
  const wins = games.filter(
    (it) => it.ranked && it.won && !it.daily && it.preset === preset && it.no_guess === no_guess,
  );
  const best =
    best_s !== null && button("plain", replay, `Best: ${duration(best_s)}`, icon("play"));
  return h(
    "section",
    { "aria-label": name },
    h("header", {}, h("h3", {}, name), best),
    h(
      "dl",
      { class: "figures" },
      ...figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    wins.length > 1 && progressChart(name, wins.map(({ seconds }) => seconds).reverse()),
  );
}

/** @param {PastGame} game */
function row(game) {
  const { preset, kind, players, daily, won, abandoned } = game;
  const company = players > 1 ? `${kind}, ${count(players, "player")}` : daily && "daily";
  const mayRank = preset && (daily || (kind === "coop" && players === 1));
  const rank = mayRank && !game.ranked && (daily ? "practice" : "unranked");
  const facts = [preset ? presetName(preset) : extent(game), company, rank];
  const name = facts.filter(Boolean).join(" · ");
  const outcome = won
    ? `${game.best ? "★ " : ""}${duration(game.seconds)}`
    : abandoned
      ? "Abandoned"
      : "Lost";
  return [
    name,
    new Date(game.ended).toLocaleDateString("en", { month: "short", day: "numeric" }),
    outcome,
  ];
}
