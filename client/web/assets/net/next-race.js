// The way into the public race, from the lobby and from the race before.

import { fetchNextRace, roomUrl } from "./routes.js";

/** Has a room's page join at once. The room may not exist until it does. */
export const RACE_NOW = "#race";
/** The name of a racer who gave none. */
export const GUEST = "Guest";

/** @param {string} room */
export const isPublicRace = (room) => /^race-\d+-[\da-f]{6}$/.test(room);

/** @returns {Promise<string>} why not, or nothing where the page is on its way there */
export async function goToNextRace() {
  const next = await fetchNextRace().catch(() => null);
  if (!next) return "No race could be found. Try again in a moment.";
  location.assign(roomUrl(next.room) + RACE_NOW);
  return "";
}
