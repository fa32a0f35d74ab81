// What a game that has just ended means for one's records.

import { keepProfile, storedProfile } from "../net/profile.js";
import { fetchDaily, fetchProfile } from "../net/routes.js";
import { button, h } from "../ui/dom.js";
import { brief, presetName } from "../ui/format.js";
import { DAILY_PRESETS, dayName, openRankings, shareButton, streakOf } from "./daily.js";

/**
 * @param {string} room
 * @param {number} number of the game
 * @returns {Promise<HTMLElement[]>}
 */
export async function newsOf(room, number) {
  const secret = storedProfile.read();
  keepProfile();
  const game = (await fetchProfile(secret))?.games.find(
    (it) => it.room === room && it.game === number,
  );
  const preset = DAILY_PRESETS.find((it) => it === game?.preset);
  if (!game || !preset) return [];
  if (game.best)
    return [h("p", { class: "news" }, `A new best time: ${presetName(preset, game.no_guess)}!`)];
  if (!game.daily) {
    const isUnranked = game.won && !game.ranked && game.players === 1 && game.kind === "coop";
    const why = "No record: that takes one life, and no hint, pause, break or company.";
    return isUnranked ? [h("p", { class: "muted" }, why)] : [];
  }
  const daily = await fetchDaily(secret, game.daily);
  const board = daily.boards[preset];
  const place = game.ranked && board.you?.place;
  if (!place) return [h("p", { class: "muted" }, "Not ranked: only a first attempt counts.")];
  const rankings = button("", () => openRankings(daily), "Rankings");
  return [
    h(
      "p",
      { class: "news" },
      `${dayName(daily.date)}: place ${brief(place)} of ${brief(board.finishers)}. ${streakOf(daily)}`,
    ),
    h("div", { class: "row" }, shareButton(board), rankings),
  ];
}
