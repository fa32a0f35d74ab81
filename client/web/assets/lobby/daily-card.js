// The day's three boards, each one press away.

import { profileSecret, storedProfile } from "../net/profile.js";
import { fetchDaily } from "../net/routes.js";
import { UNNAMED } from "../net/storage.js";
import { DAILY_PRESETS, dayName, openRankings, standing, turnOfDay } from "../records/daily.js";
import { showRecords } from "../records/open.js";
import { openDialog } from "../ui/dialog.js";
import { button, field, fill, form, h, setText } from "../ui/dom.js";
import { presetName, sentence } from "../ui/format.js";
import { nameInput } from "../ui/room-form.js";
import { submitOnce } from "../ui/submit.js";
import { createRoom, inventRoomName } from "./create-room.js";

const DAY_CHECK_MS = 3_000;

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
    const element = button("", () => withName(name, play), presetName(preset), note);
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

/**
 * A ranking shows it, so here a name is asked for.
 * @param {HTMLInputElement} name
 * @param {() => unknown} proceed
 */
function withName(name, proceed) {
  if (!["", UNNAMED].includes(name.value.trim())) return proceed();
  const asked = nameInput("");
  const submit = () => {
    name.value = asked.value;
    dialog.close();
    proceed();
  };
  const go = h("button", { class: "primary large" }, "Go on");
  const dialog = openDialog(
    "Daily board",
    form({ class: "stack" }, submit, field("Name in the ranking", asked), go),
  );
  asked.focus();
}
