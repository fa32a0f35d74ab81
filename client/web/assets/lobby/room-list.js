// The live list of rooms.

import { fetchRooms, roomUrl } from "../net/routes.js";
import { hasSeatIn } from "../net/seats.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { count, extent, MODES } from "../ui/format.js";

/** @import { RoomInfo, RoomList, Status } from "../../protocol.js" */

const REFRESH_MS = 3_000;

/** @type {Record<Status, string>} */
const STATUS = { waiting: "About to begin", playing: "Playing", won: "Finished", lost: "Lost" };

/** @param {(list: RoomList) => void} answered told of each answer */
export function roomList(answered) {
  const list = h("ul", { class: "rooms" });
  /** @type {string | undefined} */
  let shown;

  async function refresh() {
    const answer = await fetchRooms().catch(() => null);
    const rooms = answer && worthListing(answer.rooms);
    if (answer) answered(answer);
    // Rebuilding an unchanged list would take the keyboard's focus from its links.
    if (JSON.stringify(rooms) === shown) return;
    shown = JSON.stringify(rooms);
    if (rooms?.length) return fill(list, ...rooms.map(row));
    const advice = answer?.no_new_rooms ? "" : " Make one, and send its link to your friends.";
    const why = rooms
      ? `No room has anyone in it.${advice}`
      : "The server cannot be reached. Trying again…";
    fill(list, h("li", { class: "empty" }, icon("flag"), why));
  }

  void refresh();
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
  return list;
}

/**
 * Those with people first. An empty room is of use only if it is permanent, or one's own.
 * @param {RoomInfo[]} rooms
 */
const worthListing = (rooms) =>
  rooms
    .filter(({ name, players, permanent }) => players > 0 || permanent || hasSeatIn(name))
    .sort((a, b) => Number(b.players > 0) - Number(a.players > 0));

/** @param {RoomInfo} room */
function row(room) {
  const { name, players, spectators } = room;
  const mode = room.mode;
  const status = players > 0 ? STATUS[room.status] : "Nobody here";
  const facts = [extent(room), room.no_guess && "No guessing", status];
  /** @type {(verb: string, className: string) => HTMLElement} */
  const link = (verb, className) =>
    h("a", { class: className, href: `${roomUrl(name)}#${verb.toLowerCase()}` }, verb);
  /** @type {(label: string, ...content: (Node | number)[]) => HTMLElement} */
  const figure = (label, ...content) =>
    h("span", { role: "img", title: label, "aria-label": label }, ...content);
  return h(
    "li",
    { class: players === 0 && "idle" },
    h("span", { class: `badge ${mode}` }, MODES[mode].name),
    h(
      "div",
      { class: "about" },
      h("h3", {}, name, room.locked && figure("Locked", icon("lock"))),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "crowd" },
      players > 0 && figure(count(players, "player"), icon("person"), players),
      spectators > 0 && figure(`${spectators} watching`, icon("eye"), spectators),
    ),
    h(
      "div",
      { class: "actions" },
      players > 0 && link("Watch", "button plain"),
      link("Play", "button"),
    ),
  );
}
