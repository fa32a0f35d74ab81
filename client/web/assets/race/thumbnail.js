// A whole board that is only looked at. It draws the cells that changed, and nothing else.

import { readPalette } from "../board/palette.js";
import { CHEQUER_SHIFT, penFor, Sprites } from "../board/sprites.js";
import { h } from "../ui/dom.js";

/** @import { Palette } from "../board/palette.js" */
/** @import { Size } from "../game/geometry.js" */
/** @import { Grid } from "../game/grid.js" */

/** In device pixels. A smaller cell is a patch of colour, since its picture would be noise. */
const LEAST_SPRITE = 7;
const [MINE, FLAG] = ["M".charCodeAt(0), "F".charCodeAt(0)];

/** The sprites that a gallery's boards share. */
export class SpriteSets {
  #palette = readPalette();
  /** @type {Map<number, Sprites>} */
  #byPitch = new Map();

  /** @param {number} pitch */
  at(pitch) {
    const sprites = this.#byPitch.get(pitch) ?? new Sprites(pitch, this.#palette);
    this.#byPitch.set(pitch, sprites);
    return sprites;
  }
}

export class Thumbnail {
  canvas = h("canvas", { "aria-hidden": "true" });
  #pen = penFor(this.canvas, { alpha: false });
  /** What each cell was last drawn as. */
  #looks = new Uint16Array(0);
  /** @type {{ grid?: Grid, sprites?: Sprites, writes?: number, cleared?: boolean }} */
  #drawn = {};

  constructor() {
    this.canvas.addEventListener("contextrestored", () => (this.#drawn = {}));
  }

  /**
   * @param {Grid} grid
   * @param {Size} size
   * @param {Sprites} sprites
   */
  draw(grid, { rows, cols }, sprites) {
    const [drawn, { pitch, palette }, { writes, cleared }] = [this.#drawn, sprites, grid];
    this.#drawn = { grid, sprites, writes, cleared };
    if (drawn.sprites !== sprites) {
      [this.canvas.width, this.canvas.height] = [cols * pitch, rows * pitch];
      this.#looks = new Uint16Array(rows * cols);
    } else if (drawn.grid === grid && drawn.writes === writes && drawn.cleared === cleared) return;

    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, at++) {
        let look = grid.look(row, col);
        if (look === MINE && cleared) look = FLAG;
        if (look === this.#looks[at]) continue;
        this.#looks[at] = look;
        if (pitch >= LEAST_SPRITE) {
          const sprite = sprites.get(look | (((row ^ col) & 1) << CHEQUER_SHIFT));
          this.#pen.drawImage(sprite, col * pitch, row * pitch);
        } else {
          this.#pen.fillStyle = patchOf(String.fromCharCode(look), palette);
          this.#pen.fillRect(col * pitch, row * pitch, pitch, pitch);
        }
      }
    }
  }
}

/**
 * @param {string} char
 * @param {Palette} palette
 */
function patchOf(char, { tiles, floors, flag, ink, pressed }) {
  return { E: tiles[0], F: flag, W: flag, X: ink, M: ink, B: floors[0] }[char] ?? pressed;
}
