// Keeps the zoom that the user chose for each size of board, over reloads and visits.

import { StoredValue } from "../../net/storage.js";

/** @import { Camera } from "../../board/camera.js" */
/** @import { Size } from "../../game/geometry.js" */

/** @type {(size: Size) => StoredValue<number>} */
const storedFor = ({ rows, cols }) => new StoredValue("localStorage", `zoom ${rows}x${cols}`);

export class ZoomMemory {
  /** @type {number | null} */
  #saved = null;
  #camera;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /** @param {Size} size of the board that the camera is about to show */
  restore(size) {
    const { rows, cols } = this.#camera.size;
    if (size.rows === rows && size.cols === cols) return;
    this.#saved = this.#camera.chosenCell = storedFor(size).read();
  }

  save() {
    const { chosenCell, size } = this.#camera;
    if (chosenCell !== this.#saved) storedFor(size).write((this.#saved = chosenCell));
  }
}
