// The keyboard, with the terminal's keys, and the page that lists them.

import { startLesson } from "../lesson/offer.js";
import { lobbyUrl } from "../net/routes.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { boardName, MODES, rulesOf } from "../ui/format.js";
import { keyOf, STEPS } from "../ui/keys.js";
import { askWhereToGo } from "./dialogs/go-to.js";
import { legend } from "./dialogs/legend.js";
import { openMap } from "./dialogs/map.js";
import { openMenu } from "./dialogs/menu.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Layout } from "./layout.js" */

/** Cells that a step with Shift covers. */
const LEAP = 8;
export const ZOOM_STEP = 1.25;

/** @type {Record<string, [rows: number, cols: number]>} in screens */
const PAGES = { PageUp: [-1, 0], PageDown: [1, 0], Home: [0, -1], End: [0, 1] };

/**
 * @param {Layout} room
 * @param {KeyboardEvent} event
 */
function open({ board, commands }, event) {
  if (event.key === "Enter" && commands.offered.start) commands.start();
  else board.act(event, "open");
}

/** @param {Layout} room */
function getGoing({ board, commands }) {
  if (!commands.offered.host) commands.evening.toggleReady();
  else if (board.mirror.state.paused) commands.evening.pause(false);
  else commands.start();
}

/** @type {{ keys: string[], does: string, run: (room: Layout, event: KeyboardEvent) => unknown }[]} */
const BINDINGS = [
  { keys: [" ", "Enter"], does: "Reveal; on a number, chord", run: open },
  { keys: ["f"], does: "Flag", run: (r, event) => r.board.act(event, "flag") },
  { keys: ["i"], does: "Hint", run: (r) => r.commands.hint() },
  {
    keys: ["y"],
    does: "Why was that a mine?",
    run: ({ board }) => board.why.offer(board.mirror)?.(),
  },
  { keys: ["t"], does: "Chat", run: (r) => r.openChat() },
  { keys: ["s"], does: "Ready; for the host, start or resume", run: getGoing },
  { keys: ["x"], does: "Point at this cell", run: (r) => r.board.pointAt(r.board.focus) },
  { keys: ["m"], does: "Menu", run: openMenu },
  { keys: ["n"], does: "New game", run: (r) => r.commands.newGame() },
  { keys: ["F2"], does: "New game; alone, at once", run: (r) => r.commands.newGame(true) },
  { keys: ["o"], does: "Settings", run: (r) => r.commands.changeSettings() },
  { keys: ["b"], does: "Add a bot", run: (r) => r.commands.addBot() },
  { keys: ["p"], does: "Players: follow or remove one", run: (r) => r.openPlayers() },
  { keys: ["e"], does: "Results of the last game", run: (r) => r.openResult() },
  { keys: ["r"], does: "Replay the last game", run: (r) => r.commands.replay(r.result.game) },
  { keys: ["v"], does: "Review the last game", run: (r) => r.commands.replay(r.result.game, true) },
  { keys: ["w"], does: "Map of a huge board", run: openMap },
  { keys: ["u"], does: "There, the nearest unsolved edge", run: (r) => r.commands.goToEdge() },
  { keys: ["g"], does: "Go to a cell", run: (r) => askWhereToGo(r.board) },
  { keys: ["c"], does: "Copy the link", run: (r) => r.commands.invitation.copyLink() },
  { keys: ["z"], does: "Large or small cells", run: (r) => r.board.toggleZoom() },
  {
    keys: ["+", "=", "-"],
    does: "Zoom",
    run: (r, { key }) => r.board.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP),
  },
  { keys: ["Escape"], does: "Back to the board; stop following", run: (r) => r.board.resume() },
  { keys: ["?"], does: "This help", run: (r) => showHelp(r.board.mirror) },
  { keys: ["q"], does: "Leave for the lobby", run: () => location.assign(lobbyUrl) },
];

/**
 * @param {Layout} room
 * @param {KeyboardEvent} event
 */
export function handleKey(room, event) {
  const [key, { target }] = [keyOf(event), event];
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  const presses = key === " " || key === "Enter";
  // A dialog has the keys even when what had the focus in it has gone.
  if (document.querySelector("dialog[open]") || target.closest("dialog")) return;
  if (target.closest(presses ? "aside, button, a" : "input")) return;
  if (target === room.board.view.canvas) steer(room, event);
  const step = STEPS[key];
  const binding = BINDINGS.find(({ keys }) => keys.includes(key));
  if (!step && !binding) return;
  event.preventDefault();
  if (step) {
    const cells = event.shiftKey ? LEAP : 1;
    room.board.view.canvas.focus({ preventScroll: true });
    room.board.step(step[0] * cells, step[1] * cells);
  } else if (!event.repeat) binding?.run(room, event);
}

/**
 * The keys that mean something else wherever the board does not have the focus.
 * @param {Layout} room
 * @param {KeyboardEvent} event
 */
function steer({ board, commands }, event) {
  const page = PAGES[event.key];
  if (page) {
    const { rows, cols } = board.view.camera.visible;
    board.step(page[0] * rows, page[1] * cols);
  }
  // With Shift, or after the last player, Tab moves the focus on as it does anywhere.
  const follows = event.key === "Tab" && !event.shiftKey && commands.followNext();
  if (page || follows) event.preventDefault();
}

/** @param {Mirror} mirror */
export function showHelp({ mode, settings }) {
  /** @type {(keys: string[], does: string) => HTMLElement} */
  const row = (keys, does) => {
    const caps = keys.map((key) => h("kbd", {}, key === " " ? "Space" : key));
    return h("div", {}, h("dt", {}, ...caps), h("dd", {}, does));
  };
  const keys = h(
    "dl",
    { class: "keys" },
    row(["←↓↑→", "hjkl"], `Move; with Shift, ${LEAP} cells`),
    row(["PgUp", "PgDn"], "A screen up or down"),
    row(["Home", "End"], "A screen left or right"),
    row(["Tab"], "Follow the next player"),
    ...BINDINGS.map(({ keys, does }) => row(keys, does)),
  );
  const board = [
    boardName(settings),
    settings.no_guess && "It needs no guess",
    settings.custom && "The host chose it, and may know where the mines are",
  ];
  /** @type {(title: string, text: string, className?: string) => HTMLElement} */
  const note = (title, text, className) =>
    h("p", { class: className }, h("b", {}, `${title}. `), text);
  const content = h(
    "div",
    { class: "stack" },
    note(MODES[mode].name, `A number counts the mines around it. ${rulesOf(settings)}`),
    button(
      "plain offer",
      () => startLesson("Back to the game", () => dialog.close()),
      "Take the lesson: a minute on three tiny boards",
    ),
    note("Chords", "Press a number that has all its flags, and its other neighbours open."),
    note(
      "Mouse",
      "Left reveals, right flags, both chord. Drag or scroll to pan, Ctrl and scroll to zoom.",
      "for-mouse",
    ),
    note(
      "Touch",
      "Tap a cell to reveal it, and hold it to flag a mine. Drag to move about, pinch to zoom.",
      "for-touch",
    ),
    legend(),
    note("This board", board.filter(Boolean).join(". ") + "."),
    h(
      "details",
      { open: matchMedia("(any-pointer: fine)").matches },
      h("summary", {}, "Keys"),
      keys,
    ),
  );
  const dialog = openDialog("How to play", content);
  dialog.classList.add("help");
}
