// `/r/ROOM?bare`: gets a screen that nobody attends into its room, and keeps it there.

import { joinRoom } from "../net/join.js";
import { StoredValue } from "../net/storage.js";
import { showCard } from "../room/join/notices.js";
import { field, form, h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { BareScreen } from "./screen.js";

/** @import { Join } from "../../protocol.js" */
/** @import { Denial } from "../net/join.js" */

const RETRY_MS = 3_000;

/**
 * Nothing here names the room, since its name is its link.
 * @param {string} room
 * @param {boolean} invites whether the link is to be shown
 */
export async function watchBare(room, invites) {
  /** @type {StoredValue<string>} stands in for the password after a reload */
  const watchToken = new StoredValue("sessionStorage", `screen ${room}`);
  /** @type {string | undefined} */
  let password;
  keepAwake();
  for (;;) {
    /** @type {Join} with no profile, which would take the screen's name */
    const join = { name: "Screen", role: "spectator", password, profile: null };
    join.watch_token = watchToken.read();
    const outcome = await joinRoom(room, join);
    if (!("code" in outcome)) watchToken.write(outcome.welcome.watch_token ?? null);
    /** @type {Denial} */
    const { code, message } = await ("code" in outcome
      ? outcome
      : new Promise((ended) => new BareScreen(room, join, invites, ended).adopt(outcome)));
    if (code === "kicked") return showReason("This screen was removed", message);
    // A duplicated tab has the same token, and the two would replace each other for ever.
    if (code === "replaced" || code === "other_room") watchToken.write(null);
    else if (code === "wrong_password") password = await askForPassword(password !== undefined);
    else {
      showReason("Waiting for the room", code === "no_such_room" ? "it is not open" : message);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {string} title
 * @param {string} reason
 */
function showReason(title, reason) {
  showCard(title, h("p", { class: "muted", role: "status" }, sentence(reason)));
}

/**
 * @param {boolean} wasWrong
 * @returns {Promise<string>}
 */
function askForPassword(wasWrong) {
  return new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      autocomplete: "current-password",
      required: true,
    });
    const problem = h("p", { class: "problem", role: "alert" }, "That is not the room's password.");
    const watch = h("button", { class: "primary large" }, "Watch");
    const fields = [field("Password", input), wasWrong && problem, watch];
    showCard(
      "This room is locked",
      form({ class: "stack" }, () => resolve(input.value), ...fields),
    );
    input.focus();
  });
}

/** Only a page on https or localhost may ask, and the lock ends whenever the tab is hidden. */
function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  void ask();
}
