// How the day's boards stand: one's own place, and the rankings.

import { lobbyUrl } from "../net/routes.js";
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, setText, table } from "../ui/dom.js";
import { brief, count, duration, presetName } from "../ui/format.js";

/** @import { Daily, DailyBoard } from "../../protocol.js" */

const DAY_MS = 86_400_000;

export const DAILY_PRESETS = /** @type {const} */ (["beginner", "intermediate", "expert"]);

/** @param {string} date in UTC, as in `2026-12-31` */
export const dayName = (date) =>
  new Date(date).toLocaleDateString("en", { month: "long", day: "numeric", timeZone: "UTC" });

/**
 * When the day turns, and whether a streak hangs on it, in the player's own time.
 * @param {Daily} daily
 */
export function turnOfDay({ date, streak, boards }) {
  const end = new Date(Date.parse(date) + DAY_MS);
  const time = end.toLocaleTimeString("en", { timeStyle: "short" });
  const day = end.getDate() === new Date().getDate() ? "today" : "tomorrow";
  const isMidnight = end.getHours() + end.getMinutes() === 0;
  const turn = `The day turns ${isMidnight ? "at midnight" : `${day} at ${time}`}, your time.`;
  if (!streak) return turn;
  const isKept = DAILY_PRESETS.some((preset) => boards[preset].you?.place);
  const days = count(streak, "day");
  return isKept
    ? `Streak: ${days}. ${turn}`
    : `${turn} Finish a ranked attempt by then, or your streak of ${days} breaks.`;
}

/** @param {DailyBoard} board */
export function standing({ you, finishers }) {
  if (!you) return finishers > 0 ? `${brief(finishers)} finished` : "Be the first";
  if (you.seconds === null) return you.playing ? "Go on" : "No place today";
  return `${duration(you.seconds)} · ${you.place} of ${brief(finishers)}`;
}

/** @param {Daily} daily */
export const streakOf = ({ streak }) => (streak ? `Streak: ${count(streak, "day")}.` : "");

/** @param {DailyBoard} board */
export function shareButton({ you }) {
  if (!you?.share) return null;
  const text = `${you.share} ${lobbyUrl}`;
  async function share() {
    try {
      await navigator.share({ text });
    } catch (error) {
      // The user has closed the share sheet.
      if (/** @type {Error} */ (error).name === "AbortError") return;
      if (copyText(text)) setText(element, "Copied");
      else element.replaceWith(h("p", { class: "link" }, text));
    }
  }
  const element = button("", share, "Share");
  return element;
}

/** @param {Daily} daily */
export function openRankings(daily) {
  const parts = DAILY_PRESETS.map((preset) => {
    const board = daily.boards[preset];
    const rows = board.ranking.map(({ name, seconds, mines_hit, you }) => {
      const place = 1 + board.ranking.findIndex((other) => other.seconds === seconds);
      const own = you && h("span", { class: "badge coop" }, "you");
      return [
        h("span", {}, `${place}. `, h("bdi", {}, name), " ", own),
        mines_hit,
        duration(seconds),
      ];
    });
    const title = h(
      "header",
      {},
      h("h3", {}, presetName(preset)),
      h("small", {}, standing(board)),
      shareButton(board),
    );
    return h("section", {}, title, rows.length > 0 && table(["Player", "Mines", "Time"], rows));
  });
  openDialog(`Rankings of ${dayName(daily.date)}`, h("div", { class: "stack rankings" }, ...parts));
}
