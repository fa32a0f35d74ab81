// Line icons, on a grid of 24.

import { h } from "./dom.js";

const PATHS = {
  flag: "M7 21V3.5L19 8.5 7 13.5",
  mine: "M12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12 3v3M12 18v3M3 12h3M18 12h3M5.6 5.6 8 8M16 16l2.4 2.4M18.4 5.6 16 8M8 16l-2.4 2.4",
  clock: "M12 5a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 9v4l2.5 2M9.5 2h5",
  heart: "M12 20 4.7 12.6a4.6 4.6 0 1 1 7.3-5.4 4.6 4.6 0 1 1 7.3 5.4z",
  eye: "M2.5 12C5 7.5 8.2 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.7 6.5-9.5 6.5S5 16.5 2.5 12M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20c.5-3 3-4.5 7-4.5s6.5 1.5 7 4.5",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13.5v1M14.5 13.5v1M2 13v2M22 13v2",
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.1M14 20h.1M20 18v2h-2",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1",
  bulb: "M9 16c0-2-3-3.2-3-7a6 6 0 0 1 12 0c0 3.8-3 5-3 7zM10 20.5h4",
  again: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 9M19.5 4v5h-5",
  sliders: "M4 8h8M18 8h2M4 16h2M12 16h8M15 5.5v5M9 13.5v5",
  target: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2.5v6M12 15.5v6M2.5 12h6M15.5 12h6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  send: "M5 12h14M13 6l6 6-6 6",
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  previous: "M17 6l-6 6 6 6M7 6v12",
  next: "M7 6l6 6-6 6M17 6v12",
  map: "M3.5 6.5 9 4l6 2.5L20.5 4v13.5L15 20l-6-2.5L3.5 20zM9 4v13.5M15 6.5V20",
  menu: "M4 7h16M4 12h16M4 17h16",
  pointer: "M5 4l14 6.5-6 2.5L10.5 19z",
  trophy:
    "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 4.5 3.5 5M17 6h3.5c0 3-1 4.5-3.5 5M12 14v6M8 20h8",
  crown: "M5 18 3.5 7l5 4L12 5l3.5 6 5-4L19 18z",
  snow: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4.5 12 7l2.5-2.5M9.5 19.5 12 17l2.5 2.5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14",
};

/** @typedef {keyof typeof PATHS} Icon */

const SVG = "http://www.w3.org/2000/svg";

/** @param {Icon} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/**
 * A button that shows only its icon.
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "plain square", title: label, "aria-label": label, onclick },
    icon(name),
  );

/**
 * A button that shows its label too, where there is room.
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const toolButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "tool", "aria-label": label, onclick },
    icon(name),
    h("span", {}, label),
  );
