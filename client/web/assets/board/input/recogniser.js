// Follows each press of a pointer or a key, and passes on those that were aimed at a cell.
//
// A press was aimed if the board stood still, and was large enough, from its start to its release.

import { contains, samePos } from "../../game/geometry.js";

/** @import { Pos } from "../../../protocol.js" */
/** @import { Point } from "../camera.js" */
/** @import { BoardView } from "../view.js" */

/**
 * @typedef {"open" | "flag" | "chord" | "hold"} Gesture `hold` is a finger's long press
 * @typedef {"mouse" | number} Pointer the mouse, or a finger's id
 *
 * @typedef {object} Target a cell, as the user saw it when the pointer came to it
 * @property {Pos} pos
 * @property {string} char
 * @property {number} game
 *
 * @typedef {{ target: Target | null, gesture: Gesture, at: number, byKey?: boolean }} Press
 *
 * @typedef {object} InputHandler what is done with the input that was meant
 * @property {() => boolean} takesPresses
 * @property {(pos: Pos) => Target | null} look
 * @property {(pos: Pos) => void} point
 * @property {(press: Press) => void} play
 * @property {(zoomed: boolean) => void} moved the user has panned or zoomed the camera
 */

/** The smallest cell that can be aimed at, in CSS pixels. */
const LEAST_CELL = { mouse: 8, finger: 16 };

/** @type {InputHandler} for a board that can only be looked at */
export const NO_MOVES = {
  takesPresses: () => false,
  look: () => null,
  point() {},
  play() {},
  moved() {},
};

export class Recogniser {
  /** @type {Map<Pointer, Press & { zoomsTo?: Point }>} */
  #held = new Map();
  #view;

  /** @param {BoardView} view */
  constructor(view, handler = NO_MOVES) {
    this.#view = view;
    this.handler = handler;
  }

  /** @returns {Press[]} */
  get presses() {
    return [...this.#held.values()];
  }

  /**
   * @param {Pointer} pointer
   * @param {MouseEvent} event
   * @param {Gesture} gesture
   */
  press(pointer, event, gesture) {
    const [view, at] = [this.#view, event.timeStamp];
    const { camera } = view;
    const least = (pointer === "mouse" ? LEAST_CELL.mouse : LEAST_CELL.finger) * camera.density;
    const zoomsTo = camera.pitch < least ? view.pointOf(event) : undefined;
    if (view.steadySince(at)) this.#held.set(pointer, { target: null, gesture, at, zoomsTo });
    else this.#held.delete(pointer);
    camera.stop();
    this.aim(pointer, event);
  }

  /**
   * The pointer is now here, and so is its press, if it has one.
   * @param {Pointer} pointer
   * @param {MouseEvent} event
   */
  aim(pointer, event) {
    const [pos, press] = [this.#view.cellUnder(event), this.#held.get(pointer)];
    if (pos) this.handler.point(pos);
    if (!press || press.zoomsTo || samePos(pos, press.target?.pos)) return;
    press.target = pos && this.handler.look(pos);
    this.#view.redraw();
  }

  /**
   * @param {Pointer} finger that has stayed down
   * @returns {boolean} whether it is on a cell
   */
  hold(finger) {
    const press = this.#held.get(finger);
    if (press) press.gesture = "hold";
    this.#view.redraw();
    return Boolean(press?.target);
  }

  /** @param {Pointer} pointer */
  release(pointer) {
    const [view, press] = [this.#view, this.#held.get(pointer)];
    this.#held.delete(pointer);
    view.redraw();
    if (!press || !view.steadySince(press.at)) return;
    if (!press.zoomsTo) this.handler.play(press);
    else if (!view.camera.overview) view.camera.zoomToPlay(press.zoomsTo);
  }

  cancel() {
    this.#held.clear();
    this.#view.redraw();
  }

  /** @param {boolean} zoomed as against only panned */
  moved(zoomed) {
    this.cancel();
    this.#view.steered();
    this.handler.moved(zoomed);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Gesture} gesture
   * @param {Pos} cursor
   */
  key({ target, timeStamp: at }, gesture, cursor) {
    const { canvas, camera, seenFrom } = this.#view;
    if (target !== canvas || at < seenFrom || !contains(camera.aimed, cursor)) return;
    this.handler.play({ target: this.handler.look(cursor), gesture, at, byKey: true });
  }
}
