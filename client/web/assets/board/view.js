// The canvas: draws a scene through a camera, and only when something has changed.

import { clamp, contains } from "../game/geometry.js";
import { reducedMotion } from "../game/ripple.js";
import { h } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { CellLayer } from "./cells.js";
import { drawMarks } from "./marks.js";
import { drawOdds } from "./odds.js";
import { darkScheme, readPalette } from "./palette.js";
import { drawProof } from "./proof.js";
import { CHEQUER_SHIFT, penFor, Sprites } from "./sprites.js";

/** @import { Pos, Proof } from "../../protocol.js" */
/** @import { Grid, Preview } from "../game/grid.js" */
/** @import { Point } from "./camera.js" */
/** @import { Mark } from "./marks.js" */

/**
 * @typedef {object} Scene
 * @property {Grid} grid
 * @property {Mark[]} marks
 * @property {Preview[]} [previews]
 * @property {(number | null)[][]} [risks] of each hidden cell, in a review
 * @property {Pick<Proof, "numbers" | "mines"> | null} [proof]
 * @property {Pos | null} [attention] the cell that the user looks at
 */

/** For this long after a change, a press was still aimed at what had been there before. */
const REACTION_MS = 500;
/** The same after a pan or a glide, whose end the eye sees coming. */
const COMING_TO_REST_MS = 120;
/** Others' cursors arrive ten times a second; sliding for about that long joins them up. */
const SLIDE_MS = 60;
/** A name hides some tiles, so it shrinks once its cursor has rested this long. */
const NAMED_MS = 3_000;
/** In CSS pixels. */
const FRAME = { margin: 6, radius: 12 };

export class BoardView {
  camera = new Camera();
  /** Called after each frame, when the camera may have moved. */
  onframe = () => {};
  /** Whether only the user's own doing moves the board, so that no move of it is a surprise. */
  isSolo = () => false;
  /** From when the user has had time to see what the board now holds. */
  seenFrom = 0;
  #scene;
  #pen;
  #cells = new CellLayer();
  #sprites = new Sprites(1, readPalette());
  /** @type {Map<number, Pos & { movedAt: number }>} where each player's cursor was last drawn */
  #sliding = new Map();
  /** Where the cells were last seen to be. */
  #pose = "";
  #steadyFrom = 0;
  #steadyTimer = 0;
  #frame = 0;
  #restTimer = 0;
  #lastSlid = -Infinity;
  /** @type {number | null} when the last frame was drawn, while an animation runs */
  #animatedAt = null;
  #disposed = new AbortController();
  #observer = new ResizeObserver(() => this.resize());

  /**
   * @param {() => Scene} scene
   * @param {Record<string, string | number>} attributes of the canvas
   */
  constructor(scene, attributes) {
    this.#scene = scene;
    this.canvas = h("canvas", { class: "board", ...attributes });
    this.#pen = penFor(this.canvas);
    this.#observer.observe(this.canvas);
    const { signal } = this.#disposed;
    // Moving to a denser screen changes no size in CSS pixels, so the observer misses it.
    addEventListener("resize", () => this.resize(), { signal });
    const repaint = () => {
      this.#cells = new CellLayer();
      this.#sprites = new Sprites(1, readPalette());
      this.redraw();
    };
    darkScheme.addEventListener("change", repaint, { signal });
    // A browser that has lost this canvas's pixels has lost the buffers' too.
    this.canvas.addEventListener("contextrestored", repaint);
    document.addEventListener("visibilitychange", () => this.unsettle(), { signal });
  }

  dispose() {
    this.#disposed.abort();
    this.#observer.disconnect();
    clearTimeout(this.#restTimer);
    cancelAnimationFrame(this.#frame);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pos | null} null off the board, and outside the canvas
   */
  cellUnder(event) {
    const { camera } = this;
    const point = this.pointOf(event);
    const [x, y] = [point.x * camera.density, point.y * camera.density];
    const isInside = x >= 0 && y >= 0 && x < camera.width && y < camera.height;
    const pos = camera.cellAt(point);
    return isInside && contains(camera.visible, pos) ? pos : null;
  }

  /** The board now holds something else, so any press on its way, of a key too, was for the old. */
  surprise() {
    this.seenFrom = performance.now() + REACTION_MS;
    this.unsettle(REACTION_MS);
  }

  /** What is under the pointer has moved, so that nobody can have aimed at it for a while. */
  unsettle(ms = this.isSolo() ? COMING_TO_REST_MS : REACTION_MS) {
    if (performance.now() + ms <= this.#steadyFrom) return;
    this.#steadyFrom = performance.now() + ms;
    this.canvas.setAttribute("aria-busy", "true");
    clearTimeout(this.#steadyTimer);
    this.#steadyTimer = setTimeout(() => this.canvas.removeAttribute("aria-busy"), ms);
  }

  /** The user's own hand has moved the camera. */
  steered() {
    this.#notePose(COMING_TO_REST_MS);
    this.redraw();
  }

  /**
   * Whether the board had come to rest by then, and has stayed so.
   * @param {number} time
   */
  steadySince(time) {
    this.#notePose();
    return !this.camera.gliding && time >= this.#steadyFrom;
  }

  /** @param {number} [ms] how long the board is unsettled, if it has moved */
  #notePose(ms) {
    const { origin, pitch, width, height } = this.camera;
    const pose = String([origin.x, origin.y, pitch, width, height]);
    if (pose !== this.#pose) this.unsettle(ms);
    this.#pose = pose;
  }

  /** Takes on the size that the layout gives the canvas. */
  resize() {
    const { canvas } = this;
    const { width, height } = canvas.getBoundingClientRect();
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    this.camera.resize(canvas.width, canvas.height, devicePixelRatio);
    // Resizing has wiped the canvas, and the next frame would come too late to hide that.
    cancelAnimationFrame(this.#frame);
    this.#draw();
  }

  #draw() {
    this.#frame = 0;
    const now = performance.now();
    const ms = now - (this.#animatedAt ?? now - 16);
    const [pen, camera] = [this.#pen, this.camera];
    const settlesIn = camera.gliding ? COMING_TO_REST_MS : undefined;
    const gliding = camera.glide(ms);
    this.#notePose(settlesIn);
    const { grid, marks, risks, proof, previews = [], attention = null } = this.#scene();
    const { origin, pitch } = camera;
    const { palette } = this.#sprites;
    if (this.#sprites.pitch !== pitch) this.#sprites = new Sprites(pitch, palette);

    this.#drawFrame();
    const rippling = this.#cells.draw(pen, camera, this.#sprites, grid);
    for (const { row, col, char } of previews) {
      const sprite = this.#sprites.get(char.charCodeAt(0) | (((row ^ col) & 1) << CHEQUER_SHIFT));
      pen.drawImage(sprite, origin.x + col * pitch, origin.y + row * pitch);
    }
    if (risks) drawOdds(pen, camera, palette, risks, grid);
    if (proof) drawProof(pen, camera, palette, grid, proof);
    const slid = marks.map((mark) => this.#slide(mark, now, ms));
    drawMarks(pen, camera, palette, slid, attention, grid);

    const animating = gliding || rippling || this.#lastSlid === now;
    this.#animatedAt = animating ? now : null;
    if (animating) this.redraw();
    this.onframe();
  }

  /** Clears the canvas, and draws the tray that the cells lie in. */
  #drawFrame() {
    const { origin, pitch, size, width, height, density } = this.camera;
    const [right, bottom] = [origin.x + size.cols * pitch, origin.y + size.rows * pitch];
    if (origin.x <= 0 && origin.y <= 0 && right >= width && bottom >= height) return;
    const [margin, radius] = [FRAME.margin * density, FRAME.radius * density];
    // A canvas's own coordinates have too few digits for the far edge of a huge board.
    const [x0, x1] = [origin.x - margin, right + margin].map((x) => clamp(x, -99, width + 99));
    const [y0, y1] = [origin.y - margin, bottom + margin].map((y) => clamp(y, -99, height + 99));
    const pen = this.#pen;
    pen.clearRect(0, 0, width, height);
    pen.beginPath();
    pen.roundRect(x0, y0, x1 - x0, y1 - y0, radius);
    pen.lineWidth = 2 * Math.round(density);
    pen.strokeStyle = this.#sprites.palette.edge;
    pen.stroke();
    pen.fillStyle = this.#sprites.palette.floors[0];
    pen.fill();
  }

  /**
   * @param {Mark} mark
   * @param {number} now
   * @param {number} ms since the last frame
   * @returns {Mark} as it is to be drawn in this frame
   */
  #slide(mark, now, ms) {
    if (mark.player === undefined) return mark;
    const from = this.#sliding.get(mark.player) ?? { ...mark, movedAt: now };
    const left = Math.exp(-ms / SLIDE_MS);
    const [rows, cols] = [(mark.row - from.row) * left, (mark.col - from.col) * left];
    const distance = Math.hypot(rows, cols);
    const arrived = distance < 0.02 || distance > 60 || reducedMotion.matches;
    const drawn = arrived ? mark : { ...mark, row: mark.row - rows, col: mark.col - cols };
    const movedAt = distance > 0 ? now : from.movedAt;
    this.#sliding.set(mark.player, { ...drawn, movedAt });
    if (movedAt === now) {
      if (!arrived) this.#lastSlid = now;
      clearTimeout(this.#restTimer);
      this.#restTimer = setTimeout(() => this.redraw(), NAMED_MS + SLIDE_MS);
    }
    return { ...drawn, brief: now - movedAt > NAMED_MS };
  }
}
