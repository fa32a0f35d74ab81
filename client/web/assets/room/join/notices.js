// The pages that stand in for a room. Each says why, and leads on.

import { goToNextRace } from "../../net/next-race.js";
import { lobbyUrl, lookUpRoom, roomUrl } from "../../net/routes.js";
import { button, fill, h } from "../../ui/dom.js";
import { sentence } from "../../ui/format.js";
import { logo } from "../../ui/logo.js";

/** @import { Child } from "../../ui/dom.js" */

/** How often someone who is kept out asks whether they still are. */
const REMOVAL_CHECK_MS = 3_000;

/**
 * @param {string} title
 * @param {...Child} content
 */
export function showCard(title, ...content) {
  const card = h("section", { class: "card stack" }, h("h1", {}, title), ...content);
  const page = h("main", { class: "join" }, logo(), card);
  fill(document.body, page);
  return page;
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {Child} [offer]
 */
function showNotice(title, reason, offer) {
  const lobby = h("a", { class: "button large", href: lobbyUrl }, "To the lobby");
  showCard(title, h("p", { role: "alert" }, reason), h("div", { class: "row wrap" }, offer, lobby));
}

/** @param {string} room */
export function showConnecting(room) {
  showCard(room, h("p", { class: "muted", role: "status" }, "Connecting…")).classList.add("slow");
}

/** @param {string | undefined} room that the link may have meant */
export function showBadLink(room) {
  showNotice(
    "This link is not right",
    room ? `Did you mean the room ${room}?` : "It names no room. Ask for it again.",
    room && button("primary large", () => location.replace(roomUrl(room)), "Go there"),
  );
}

/**
 * @param {string} room
 * @param {boolean} hadSeat
 * @param {() => void} create
 */
export function showNoSuchRoom(room, hadSeat, create) {
  const advice = hadSeat ? "If it comes back, so does your seat." : "Check the link.";
  showNotice(room, `There is no such room. ${advice}`, button("large", create, "Create it"));
}

/**
 * @param {string} room
 * @param {boolean} watched
 */
export function showReplaced(room, watched) {
  const reason = `Your ${watched ? "place" : "seat"} is now in use in another tab or on another device.`;
  showNotice(
    room,
    reason,
    button("primary large", () => location.reload(), watched ? "Watch here" : "Play here"),
  );
}

/**
 * Offers the way in once a removal is over. A closed room or a closed spare seat is none.
 * @param {string} room
 * @param {string} reason as the server gave it
 * @param {string} token
 */
export function showRemoved(room, reason, token) {
  showNotice(room, sentence(reason));
  /** @param {boolean} wasRemoved */
  async function check(wasRemoved) {
    const access = await lookUpRoom(room, token).catch(() => ({ removed: true }));
    if (access?.removed) return void setTimeout(check, REMOVAL_CHECK_MS, true);
    if (!access || !wasRemoved) return;
    const comeBack = button("primary large", () => location.reload(), "Come back in");
    showNotice(room, `${sentence(reason.split(";")[0])} You may come back in now.`, comeBack);
  }
  void check(false);
}

/**
 * @param {string} room
 * @param {() => void} join
 */
export function showOtherRoom(room, join) {
  const reason = "The room that you were in is gone. Another room has its name now.";
  showNotice(room, reason, button("large", join, "Join that one"));
}

/** @param {string} reason */
export function showRaceOver(reason = "Another is about to begin.") {
  const goOn = () => goToNextRace().then((problem) => problem && showRaceOver(problem));
  showNotice("This race is over", reason, button("primary large", goOn, "Next race"));
}

export const showPrivate = () =>
  showNotice("Someone else's daily board", "Only its player can enter. Yours is in the lobby.");

/**
 * For a friend whose browser has lost their seat, since the server has a new address.
 * @param {string} room
 * @param {string[]} names
 * @param {(name: string) => void} take
 * @param {() => void} decline
 */
export function showOpenSeats(room, names, take, decline) {
  showCard(
    room,
    h("p", { class: "muted" }, "The evening goes on. Is one of these seats yours?"),
    ...names.map((name) => button("large", () => take(name), "I am ", h("bdi", {}, name))),
    button("large plain", decline, "I am new here"),
  );
}
