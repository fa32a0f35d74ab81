// Makes a room from the lobby, and goes there.

import { joinRoom } from "../net/join.js";
import { roomUrl } from "../net/routes.js";
import { Seats } from "../net/seats.js";
import { lastName, UNNAMED } from "../net/storage.js";

/** @import { Join, Settings } from "../../protocol.js" */
/** @import { Denial } from "../net/join.js" */

/**
 * Easy to say, and with 36 bits of chance too hard to guess, such as "bomaki-tulesa".
 */
export function inventRoomName() {
  const [consonants, vowels] = ["bdfghjklmnprstvz", "aeou"];
  const syllables = [...crypto.getRandomValues(new Uint8Array(6))].map(
    (byte) => consonants[byte & 15] + vowels[byte >> 6],
  );
  return `${syllables.slice(0, 3).join("")}-${syllables.slice(3).join("")}`;
}

/**
 * The room's page takes the seat over by its token, so no password passes through an address.
 * @param {string} room
 * @param {Join} join whose name may be empty
 * @returns {Promise<Denial>} why not; it settles only on a page that stays
 */
export async function createRoom(room, join) {
  const name = join.name || UNNAMED;
  const outcome = await joinRoom(room, { ...join, name });
  if ("code" in outcome) return outcome;
  if (join.name) lastName.write(name);
  // Not a plain navigation: where storage is blocked, the history entry carries the seat.
  history.pushState(null, "", roomUrl(room));
  new Seats(room).hold({ name, token: outcome.welcome.token });
  location.reload();
  return new Promise(() => {});
}

/**
 * A game in a new room that only its link leads to.
 * @param {Settings} create
 */
export const playUnlisted = (create, { name = lastName.read() ?? "", room = inventRoomName() }) =>
  createRoom(room, { name, create, unlisted: true }).then(({ message }) => message);
