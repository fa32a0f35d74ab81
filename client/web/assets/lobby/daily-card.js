// The day's three boards, each one press away.

import { profileSecret, storedProfile } from "../net/profile.js";
import { fetchDaily } from "../net/routes.js";
import { DAILY_PRESETS, dayName, openRankings, standing, turnOfDay } from "../records/daily.js";
import { showRecords } from "../records/open.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { presetName, sentence } from "../ui/format.js";
import { submitOnce } from "../ui/submit.js";
import { withName } from "./ask-name.js";
import { createRoom, inventRoomName } from "./create-room.js";

const DAY_CHECK_MS = 3_000;
const QUESTION = { title: "Daily board", label: "Name in the ranking", verb: "Go on" };

/** @param {HTMLInputElement} name */
export function dailyCard(name) {
  const problem = h("p", { class: "problem", role: "alert" });
  const turn = h("small");
  const load = () => fetchDaily(storedProfile.read());

  /** @param {typeof DAILY_PRESETS[number]} preset */
  async function enter(preset) {
    if (!profileSecret()) return "the daily board needs this browser to allow storage";
    // Asked again, since the day may have turned, or another device begun it.
    const attempt = (await load().catch(() => null))?.boards[preset].you;
    const room = attempt?.room ?? `daily-${inventRoomName()}`;
    return (await createRoom(room, { name: name.value.trim(), create: { daily: preset } })).message;
  }

  const boards = DAILY_PRESETS.map((preset) => {
    const note = h("small", {}, "\u00a0");
    const play = () =>
      submitOnce(element, "Opening…", async () => fill(problem, sentence(await enter(preset))));
    const element = button("", () => withName(name, QUESTION, play), presetName(preset), note);
    return { preset, note, element };
  });
  const showRankings = () =>
    load().then(openRankings, () => fill(problem, "The server cannot be reached."));
  const links = [
    button("plain", showRankings, "Rankings"),
    button("plain", showRecords, "Your records"),
  ];
  const card = h(
    "section",
    { class: "card daily", "aria-label": "Daily board" },
    h("header", {}, h("h2", {}, "Daily board"), ...links),
    h("div", { class: "row" }, ...boards.map(({ element }) => element)),
    turn,
    problem,
  );
  // By the wall clock, which goes on while a phone sleeps.
  let staleAt = Infinity;
  async function refresh() {
    const daily = await load();
    staleAt = Date.now() + 1000 * daily.ends_in_s;
    for (const { preset, note } of boards) setText(note, standing(daily.boards[preset]));
    setText(turn, `${dayName(daily.date)}. ${turnOfDay(daily)}`);
  }
  refresh().catch(() => (card.hidden = true));
  setInterval(() => Date.now() > staleAt && refresh().catch(() => {}), DAY_CHECK_MS);
  return card;
}
