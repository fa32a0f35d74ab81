// The picture of each kind of cell, drawn once for a size and a palette.

import { CHAR_BITS, CHAR_MASK, PRESSED } from "../game/grid.js";

/** @import { Palette } from "./palette.js" */

/** @typedef {CanvasRenderingContext2D} Pen */

/** A sprite's key is a cell's look, with its square of the chequer and its cover above that. */
export const CHEQUER_SHIFT = 11;
export const COVER_SHIFT = 12;
/** The frames in which a tile shrinks away from the cell under it. */
export const COVER_STEPS = 5;

/** Shapes, on a cell of 100 x 100. */
const PENNANT = new Path2D("M41 21 76 36 41 52z");
const POLE = new Path2D("M39 21v51M29 73h22");
const SPIKES = new Path2D("M50 19v58M21 48h58M31 29l38 38M69 29 31 67");
const CROSS = new Path2D("M24 23l52 52M76 23 24 75");

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export const penFor = (canvas, settings) => /** @type {Pen} */ (canvas.getContext("2d", settings));

export class Sprites {
  /** @type {Map<number, HTMLCanvasElement>} */
  #drawn = new Map();

  /**
   * @param {number} pitch a cell's side in device pixels
   * @param {Palette} palette
   */
  constructor(pitch, palette) {
    this.pitch = pitch;
    this.palette = palette;
  }

  /** @param {number} key */
  get(key) {
    let sprite = this.#drawn.get(key);
    if (!sprite) {
      sprite = document.createElement("canvas");
      sprite.width = sprite.height = this.pitch;
      this.#draw(penFor(sprite), key);
      this.#drawn.set(key, sprite);
    }
    return sprite;
  }

  /**
   * @param {Pen} pen
   * @param {number} key
   */
  #draw(pen, key) {
    const { palette, pitch } = this;
    const char = String.fromCharCode(key & CHAR_MASK);
    const chequer = (key >> CHEQUER_SHIFT) & 1;
    const owner = palette.players[((key & ((1 << CHEQUER_SHIFT) - 1)) >> CHAR_BITS) - 1];
    const tile = palette.tiles[chequer];
    pen.lineCap = pen.lineJoin = "round";
    pen.fillStyle = palette.floors[/[B1-8]/.test(char) ? chequer : 0];
    pen.fillRect(0, 0, pitch, pitch);
    pen.scale(pitch / 100, pitch / 100);

    switch (char) {
      case "E":
        return this.#tile(pen, tile, palette.lip);
      case "?":
        pen.globalAlpha = 0.4;
        return this.#tile(pen, tile);
      case PRESSED:
        return this.#tile(pen, palette.pressed);
      case "F":
        this.#tile(pen, owner ?? tile, owner ?? palette.lip);
        return owner ? flag(pen, palette.onColour) : flag(pen, palette.flag, palette.ink);
      case "W":
        this.#tile(pen, palette.pressed);
        pen.globalAlpha = 0.55;
        flag(pen, palette.ink);
        pen.globalAlpha = 1;
        return stroke(pen, CROSS, palette.danger, 9);
      case "M":
        this.#tile(pen, palette.pressed);
        drawMine(pen, palette.ink, palette.pressed);
        break;
      case "X":
        this.#tile(pen, palette.danger);
        drawMine(pen, palette.onColour, palette.danger);
        break;
      default:
        this.#open(pen, char, owner);
    }

    const cover = (key >> COVER_SHIFT) / (COVER_STEPS + 1);
    if (cover > 0) {
      pen.globalAlpha = Math.sqrt(cover);
      pen.transform(cover, 0, 0, cover, 50 * (1 - cover), 50 * (1 - cover));
      this.#tile(pen, tile, palette.lip);
    }
  }

  /**
   * @param {Pen} pen
   * @param {string} char
   * @param {string | undefined} owner
   */
  #open(pen, char, owner) {
    if (owner) {
      pen.fillStyle = owner;
      pen.globalAlpha = 0.2;
      pen.fillRect(0, 0, 100, 100);
      pen.globalAlpha = 1;
    }
    if (char === "B") return;
    pen.fillStyle = this.palette.numbers[Number(char) - 1];
    pen.font = `700 ${this.pitch < 20 ? 80 : 64}px ${this.palette.font}`;
    pen.textAlign = "center";
    pen.fillText(char, 50, 50 + pen.measureText("1").actualBoundingBoxAscent / 2);
  }

  /**
   * @param {Pen} pen
   * @param {string} face
   * @param {string} [lip] the lower edge of a tile that stands up
   */
  #tile(pen, face, lip) {
    const pixel = 100 / this.pitch;
    // Gaps are whole pixels, and an odd one goes to the right and the bottom.
    const gap = Math.max(1, Math.round(this.pitch / 16));
    const [start, side] = [(gap >> 1) * pixel, 100 - gap * pixel];
    /** @type {(colour: string, height: number) => void} */
    const slab = (colour, height) => {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.roundRect(start, start, side, height, 15);
      pen.fill();
    };
    if (lip) slab(lip, side);
    slab(face, lip ? side - Math.round(this.pitch / 14) * pixel : side);
  }
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

/**
 * @param {Pen} pen
 * @param {string} cloth
 * @param {string} pole
 */
function flag(pen, cloth, pole = cloth) {
  pen.fillStyle = cloth;
  pen.fill(PENNANT);
  stroke(pen, PENNANT, cloth, 5);
  stroke(pen, POLE, pole, 7);
}

/**
 * @param {Pen} pen
 * @param {string} body
 * @param {string} glint
 */
export function drawMine(pen, body, glint) {
  /** @type {(colour: string, x: number, y: number, radius: number) => void} */
  const disc = (colour, x, y, radius) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  stroke(pen, SPIKES, body, 7);
  disc(body, 50, 48, 21);
  disc(glint, 43, 41, 5);
}
