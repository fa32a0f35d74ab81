// A small map of a large board: where its ground is open, and where everyone is.

import { readPalette } from "../../board/palette.js";
import { penFor } from "../../board/sprites.js";
import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, setText } from "../../ui/dom.js";
import { brief } from "../../ui/format.js";

/** @import { Pos } from "../../../protocol.js" */
/** @import { Layout } from "../layout.js" */

const PIXELS = 720;
/** Nothing is drawn smaller, or ground far from the rest would not show. */
const LEAST_PIXELS = 16;
const RETRY_MS = 1_000;

/** @param {Layout} room */
export async function openMap({ board, commands }) {
  if (!board.mirror.state.has_map) return;
  const canvas = h("canvas", {
    class: "map",
    width: PIXELS,
    height: PIXELS,
    role: "img",
    "aria-label": "Open ground",
  });
  const note = h("p", { class: "muted", role: "status" }, "Loading…");
  /** @param {() => void} go */
  const leave = (go) => {
    dialog.close();
    board.view.canvas.focus();
    go();
  };
  const toEdge = button(
    "primary large",
    () => leave(() => commands.goToEdge()),
    "Go to an unsolved edge",
  );
  const dialog = openDialog("Map", h("div", { class: "stack" }, canvas, note, toEdge));

  let map = await commands.askForMap();
  while (typeof map === "string") {
    setText(note, `No map yet. ${map}`);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!dialog.open) return;
    map = await commands.askForMap();
  }
  const { side, squares } = map;
  const ground = squares.map(([row, col]) => ({ row: row + side / 2, col: col + side / 2 }));
  const places = [...ground, board.focus];
  const [rows, cols] = [places.map(({ row }) => row), places.map(({ col }) => col)];
  const [top, left, bottom, right] = [
    Math.min(...rows),
    Math.min(...cols),
    Math.max(...rows),
    Math.max(...cols),
  ];
  const extent = 1.1 * Math.max(bottom - top, right - left) + 4 * Math.max(side, 16);
  const scale = PIXELS / extent;
  /** @param {Pos} pos */
  const pointOf = ({ row, col }) => [
    PIXELS / 2 + (col - (left + right) / 2) * scale,
    PIXELS / 2 + (row - (top + bottom) / 2) * scale,
  ];

  const [pen, palette] = [penFor(canvas), readPalette()];
  /** @type {(pos: Pos, size: number, paint: string) => void} */
  const draw = (pos, size, paint) => {
    const [x, y] = pointOf(pos);
    pen.fillStyle = paint;
    pen.fillRect(x - size / 2, y - size / 2, size, size);
  };
  pen.fillStyle = palette.tiles[0];
  pen.fillRect(0, 0, PIXELS, PIXELS);
  for (const pos of ground) draw(pos, Math.max(LEAST_PIXELS, side * scale + 1), palette.floors[0]);
  for (const [id, pos] of board.mirror.cursors)
    draw(pos, 1.5 * LEAST_PIXELS, palette.players[board.mirror.colourOf(id)]);
  draw(board.focus, 2 * LEAST_PIXELS, palette.ink);
  const advice = ground.length > 0 ? "Press open ground to go there." : "No open ground to show.";
  fill(note, `${brief(Math.round(extent))} cells across, with you as the large dot. ${advice}`);

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map((it) => (it * PIXELS) / canvas.clientWidth);
    /** @param {Pos} pos */
    const distance = (pos) => Math.hypot(pointOf(pos)[0] - x, pointOf(pos)[1] - y);
    const { row, col } = (ground.length > 0 ? ground : places).reduce((a, b) =>
      distance(b) < distance(a) ? b : a,
    );
    leave(() => {
      board.goTo({ row: Math.floor(row), col: Math.floor(col) });
      // A square may be far larger than the screen, and open only in a corner.
      if (ground.length > 0) commands.goToEdge();
    });
  });
}
