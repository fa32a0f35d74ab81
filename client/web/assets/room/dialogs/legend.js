// The part of Help that explains the icons on the screen.

import { h } from "../../ui/dom.js";

/** @type {Record<string, string>} by the names of the counters and buttons */
const MEANINGS = {
  "Mines left": "the mines, less the flags",
  Lives: "each mine that is hit costs one",
  Flag: "while it is on, a tap flags",
  Hint: "shows a safe cell, and why",
  Point: "shows the others a cell",
  "New game": "deals another board",
  Settings: "the mode, the size and the lives",
  Map: "leads to open ground",
  Invite: "the link and its QR code",
  "Add a bot": "a computer player",
  Menu: "pause, past games, records and sounds",
};

export function legend() {
  const rows = Object.entries(MEANINGS).map(([name, meaning]) => {
    const picture = document.querySelector(`.room [aria-label="${name}"]:not([hidden]) .icon`);
    if (!picture?.getClientRects().length) return null;
    return h("li", {}, picture.cloneNode(true), h("span", {}, h("b", {}, name), `: ${meaning}`));
  });
  return h("ul", { class: "legend", "aria-label": "Icons" }, ...rows);
}
