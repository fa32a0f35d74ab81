// The canvas's colours, which theme.css defines along with the page's.

import { PLAYER_COLOURS } from "../game/colours.js";

/** @typedef {ReturnType<typeof readPalette>} Palette */

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    font: read("font"),
    ink: read("ink"),
    accent: read("accent"),
    success: read("success"),
    danger: read("danger"),
    onColour: read("on-colour"),
    hint: read("hint"),
    hintWash: read("hint-wash"),
    edge: read("line"),
    floors: [read("floor"), read("floor-alt")],
    tiles: [read("tile"), read("tile-alt")],
    lip: read("tile-lip"),
    pressed: read("tile-pressed"),
    flag: read("flag"),
    numbers: Array.from({ length: 8 }, (_, i) => read(`number-${i + 1}`)),
    players: Array.from({ length: PLAYER_COLOURS }, (_, i) => read(`player-${i}`)),
  };
}
