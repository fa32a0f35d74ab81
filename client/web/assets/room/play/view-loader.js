// On a huge board, asks for the next window of cells before the camera gets there.

import { MOST_CELLS_ACROSS } from "../../board/camera.js";
import { contains, widen } from "../../game/geometry.js";

/** @import { Rect } from "../../../protocol.js" */
/** @import { Camera } from "../../board/camera.js" */
/** @import { Connection } from "../../net/connection.js" */

const LARGEST_VIEW = 256;
/** Cells asked for on each side of the screen, which may cut a cell at both of its edges. */
const MARGIN = Math.floor((LARGEST_VIEW - MOST_CELLS_ACROSS - 2) / 2);
/** A `view` counts as four messages, so this leaves over half the allowed rate for moves. */
const PAUSE_MS = 150;
/** After this long, the last `view` was refused or lost. */
const VIEW_TIMEOUT_MS = 1_500;

export class ViewLoader {
  #connection;
  #camera;
  /** @type {Rect | null} */
  #current = null;
  #resting = false;
  #timer = 0;

  /**
   * @param {Connection} connection
   * @param {Camera} camera
   */
  constructor(connection, camera) {
    this.#connection = connection;
    this.#camera = camera;
  }

  /** @param {Rect} view of a `state`: the answer, or the first view again */
  received(view) {
    this.#current = view;
    if (this.#resting) this.#rest(PAUSE_MS);
  }

  check() {
    if (this.#resting || !this.#current || !this.#connection.online) return;
    const { size, visible } = this.#camera;
    if (contains(this.#current, widen(size, visible, MARGIN >> 1))) return;
    this.#connection.send({ type: "view", ...widen(size, visible, MARGIN) });
    this.#rest(VIEW_TIMEOUT_MS);
  }

  /** @param {number} ms */
  #rest(ms) {
    this.#resting = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#resting = false;
      this.check();
    }, ms);
  }
}
