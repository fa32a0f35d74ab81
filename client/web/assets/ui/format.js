// How numbers, modes and cells are put into words.

/** @import { GameSettings, Mode, Pos } from "../../protocol.js" */

/** @type {Record<Mode, { name: string, pitch: string, rules: string }>} */
export const MODES = {
  coop: {
    name: "Co-op",
    pitch: "Clear it together",
    rules: "Open every safe cell together. The lives are shared, and each mine costs one.",
  },
  race: {
    name: "Race",
    pitch: "Clear your board first",
    rules: "Everyone clears a board of their own, and the fastest wins.",
  },
  versus: {
    name: "Versus",
    pitch: "One board, most points",
    rules:
      "Everyone plays at once. A safe cell scores 1 and a flag on a mine 3. A mine costs 10, a " +
      "wrong flag 3, and both freeze you. Your largest plus sign earns 5 times its order.",
  },
  flags: {
    name: "Flags",
    pitch: "Take turns to find mines",
    rules: "Find the mines. A mine scores 1 and you go again; a safe cell passes the turn.",
  },
};

/**
 * A mode's rules, with what the host's choices change about them.
 * @param {GameSettings} settings
 */
export function rulesOf(settings) {
  const { lives, freeze_s, overtime_s, own_lives, show_boards } = settings;
  const mode = settings.mode;
  if (settings.daily)
    return `Everyone here gets this board, and it needs no guess. A mine freezes you for ${freeze_s} s, and longer each time. There is no pause.`;
  if (own_lives) return "Open every safe cell together. A mine costs one of your own lives.";
  const overtime =
    overtime_s > 60 && overtime_s % 60 === 0 ? `${overtime_s / 60} minutes` : `${overtime_s} s`;
  const race = [
    settings.own_boards ? "The boards differ, and are equally hard." : "All have the same mines.",
    freeze_s > 0 && `A mine freezes you for ${freeze_s} s, and longer each time.`,
    lives !== "unlimited" && `You are out after ${count(lives, "mine")}.`,
    overtime_s > 0 && `After the first finish, the rest have ${overtime}.`,
    show_boards && "Spectators see every board.",
  ];
  return [MODES[mode].rules, ...(mode === "race" ? race : [])].filter(Boolean).join(" ");
}

const PLAIN = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** @param {number} number */
export const exact = (number) => PLAIN.format(number);

/** @param {number} number */
export const brief = (number) => (Math.abs(number) < 1e6 ? PLAIN : COMPACT).format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${brief(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Never rounds a chance to certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "under 1%";
  return chance > 0.99 && chance < 1 ? "over 99%" : `${Math.round(chance * 100)}%`;
}

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * A game's time, as the terminal writes it: `12.360 s`, and from 1,000 s on `16:40.000`.
 * @param {number} seconds
 */
export function duration(seconds) {
  const ms = Math.round(seconds * 1000);
  const fraction = String(ms % 1000).padStart(3, "0");
  return ms < 1e6 ? `${Math.floor(ms / 1000)}.${fraction} s` : `${clock(ms)}.${fraction}`;
}

/** @param {number} ms */
export const countdown = (ms) => `${Math.ceil(ms / 1000)} s`;

/** @param {{ rows: number, cols: number }} size */
export const extent = ({ rows, cols }) => `${brief(rows)} × ${brief(cols)}`;

/** @param {Pick<GameSettings, "rows" | "cols" | "mines">} settings */
export const boardName = (settings) => `${extent(settings)}, ${count(settings.mines, "mine")}`;

/** @param {Pos} pos */
export const place = ({ row, col }) => `row ${row}, column ${col}`;

/** @type {Record<string, string>} */
const CELLS = {
  E: "hidden",
  B: "blank",
  F: "flag",
  X: "exploded mine",
  M: "mine",
  W: "wrong flag",
  "?": "loading",
};

/** @param {string} char */
export const cellName = (char) => CELLS[char] ?? char;

/**
 * The server words its messages for a terminal, without capital or full stop.
 * @param {string} text
 */
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {Error} error of a request */
export const failure = ({ message }) => sentence(`not loaded: ${message.trim()}`);

/**
 * @param {string} preset
 * @param {boolean} noGuess
 */
export const presetName = (preset, noGuess = false) =>
  `${preset.charAt(0).toUpperCase()}${preset.slice(1)}${noGuess ? ", no guessing" : ""}`;
