// The room's ended games, newest first, each with its replay.

import { timeOf } from "../../game/outcome.js";
import { fetchGames, fetchReplay, sourceOf } from "../../net/routes.js";
import { openReplay } from "../../replay/viewer.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h } from "../../ui/dom.js";
import { duration, extent, failure, MODES } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { headline } from "../panels/result-text.js";

/** @import { Summary } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */

/**
 * @param {string} room
 * @param {string | null} token
 * @param {Mirror} mirror
 */
export function openPastGames(room, token, { you, colourOf }) {
  const list = h("ul", { class: "games" });
  const note = h("p", { class: "muted", role: "status" });
  const more = button("", () => fetchOnce(nextPage));
  const dialog = openDialog("Past games", h("div", { class: "stack" }, note, list, more));
  dialog.classList.add("listing");
  /** @type {number | null} */
  let before = null;
  let busy = false;

  /** @param {() => Promise<void>} work */
  async function fetchOnce(work) {
    if (busy) return;
    busy = true;
    fill(note, "Loading…");
    await work().then(
      () => fill(note, list.hasChildNodes() ? "Choose one to replay it." : "None has ended yet."),
      (error) => fill(note, failure(error)),
    );
    fill(more, list.hasChildNodes() ? "Older games" : "Try again");
    more.hidden = before === 0;
    busy = false;
  }

  async function nextPage() {
    const { games, next } = await fetchGames(room, before, token);
    list.append(...games.map(row));
    before = next ?? 0;
  }

  /** @param {Summary} summary */
  function row(summary) {
    const { game, settings } = summary;
    const kind = settings ? [MODES[settings.mode].name, extent(settings)] : [];
    const facts = h("small", {}, [`Game ${game}`, ...kind, duration(timeOf(summary))].join(" · "));
    const replay = async () => {
      const source = sourceOf(room, game, token);
      const file = await fetchReplay(source);
      if (dialog.open) openReplay(file, source, colourOf);
    };
    const about = h("span", {}, headline(summary, you), facts);
    return h(
      "li",
      {},
      button("plain", () => fetchOnce(replay), about, icon("play")),
    );
  }

  more.hidden = true;
  void fetchOnce(nextPage);
}
