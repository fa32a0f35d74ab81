// Fetches the bare page, which few visits need.

import { loadRaceStyles } from "../race/styles.js";
import { showCard } from "../room/join/notices.js";

const RETRY_MS = 3_000;

/**
 * @param {string} room
 * @param {boolean} invites
 */
export async function openBare(room, invites) {
  const [bare] = await Promise.all([import("./bare.js"), loadRaceStyles()]).catch(() => []);
  if (bare) return bare.watchBare(room, invites);
  showCard("Waiting for the server");
  setTimeout(openBare, RETRY_MS, room, invites);
}
