// How the day's boards stand: one's own place, and the rankings.

import { PRESETS } from "../game/rules.js";
import { storedProfile } from "../net/profile.js";
import { fetchDaily } from "../net/routes.js";
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, setText, table } from "../ui/dom.js";
import { brief, count, duration, presetName } from "../ui/format.js";

/** @import { Daily, DailyBoard } from "../../protocol.js" */
/** @import { Mirror } from "../game/mirror.js" */

export const DAILY_PRESETS = /** @type {const} */ (["beginner", "intermediate", "expert"]);

/**
 * Whether the day's ranked attempt at this board is known to be another game.
 * @param {string} room
 * @param {Mirror} mirror
 */
export async function isPractice(room, { settings, state }) {
  const preset = DAILY_PRESETS.find((it) => PRESETS[it].mines === settings.mines);
  const daily = await fetchDaily(storedProfile.read()).catch(() => null);
  const ranked = preset && daily?.boards[preset].you;
  return ranked ? ranked.room !== room || ranked.game !== state.game : false;
}

/** @param {DailyBoard} board */
export function standing({ you, finishers }) {
  if (!you) return finishers > 0 ? `${brief(finishers)} finished` : "Be the first";
  if (you.seconds === null) return "Begun";
  return `${duration(you.seconds)} · ${you.place} of ${brief(finishers)}`;
}

/** @param {Daily} daily */
export const streakOf = ({ streak }) => (streak ? `Streak: ${count(streak, "day")}.` : "");

/** @param {DailyBoard} board */
export function shareButton({ you }) {
  const text = you?.share;
  if (!text) return null;
  const copy = () => setText(element, copyText(text) ? "Copied" : text);
  const share = () => ("share" in navigator ? navigator.share({ text }).catch(() => {}) : copy());
  const element = button("", share, "Share");
  return element;
}

/** @param {Daily} daily */
export function openRankings(daily) {
  const parts = DAILY_PRESETS.map((preset) => {
    const board = daily.boards[preset];
    const rows = board.ranking.map(({ name, seconds, mines_hit }) => {
      const place = 1 + board.ranking.findIndex((other) => other.seconds === seconds);
      return [h("span", {}, `${place}. `, h("bdi", {}, name)), mines_hit, duration(seconds)];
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
  openDialog(`Rankings of ${daily.date}`, h("div", { class: "stack rankings" }, ...parts));
}
