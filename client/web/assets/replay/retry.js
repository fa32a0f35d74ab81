// Try again lasts for one game. The server deals a layout again and again, so the page remembers
// the settings that it replaced, and asks for them with the next game.

import { inventRoomName, playUnlisted } from "../lobby/create-room.js";
import { StoredValue } from "../net/storage.js";

/** @import { GameSettings, Settings } from "../../protocol.js" */

/** @type {StoredValue<{ room: string, replaced: GameSettings }>} */
const latest = new StoredValue("localStorage", "retry");

/**
 * @param {string} room where a board is tried again
 * @param {GameSettings} replaced
 */
export const noteRetry = (room, replaced) => latest.write({ room, replaced });

/**
 * @param {Settings} layout
 * @param {GameSettings} original of the game that had it
 */
export function retryInNewRoom(layout, original) {
  const room = inventRoomName();
  noteRetry(room, original);
  return playUnlisted(layout, { room });
}

/** @param {string} room */
export function endRetry(room) {
  if (latest.read()?.room === room) latest.write(null);
}

/**
 * @param {string} room
 * @param {GameSettings} current
 * @returns {GameSettings | null} the settings to go back to, while a board is tried again there
 */
export function settingsBeforeRetry(room, current) {
  const retry = latest.read();
  return current.custom && retry?.room === room ? retry.replaced : null;
}

/**
 * @param {GameSettings} settings
 * @returns {Settings} for a freshly dealt board like that
 */
export function freshBoard(settings) {
  const { rows, cols, mines, lives, freeze_s, no_guess, countdown_s } = settings;
  if (settings.daily) return { rows, cols, mines, no_guess };
  const { overtime_s, own_boards, show_boards, hold, own_lives } = settings;
  const rules = {
    lives,
    freeze_s,
    no_guess,
    countdown_s,
    overtime_s,
    own_boards,
    show_boards,
    hold,
    own_lives,
  };
  return { mode: settings.mode, rows, cols, mines, ...rules };
}
