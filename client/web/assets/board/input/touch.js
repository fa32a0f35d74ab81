// Fingers and pens: a tap opens, a long press flags, a drag pans and a pinch zooms.
// Each finger is a tap of its own, until one of them moves.

import { samePos } from "../../game/geometry.js";

/** @import { Point } from "../camera.js" */
/** @import { Recogniser } from "./recogniser.js" */
/** @import { BoardView } from "../view.js" */

const LONG_PRESS_MS = 350;
/** A fingertip wobbles this far without meaning to move. In CSS pixels. */
const WOBBLE = 10;
/** Further than this is a swipe, even within one very large cell. In CSS pixels. */
const LONGEST_TAP = 30;
/** After a flick the board slides on as far as the finger would have gone in this time. */
const FLING_MS = 160;

/**
 * @param {BoardView} view
 * @param {Recogniser} recogniser
 */
export function listenToTouch(view, recogniser) {
  const { canvas, camera } = view;
  /** @type {Map<number, { point: Point, since: number, longPress: number }>} */
  const fingers = new Map();
  /** @type {"tap" | "drag" | "pinch"} what the fingers do, until the last one lifts */
  let doing = "tap";
  let lastDrag = { x: 0, y: 0, ms: 1, at: 0 };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // Or the browser would follow the tap with a mouse's click.
    event.preventDefault();
    if (fingers.size === 0) doing = "tap";
    if (doing === "tap") recogniser.press(event.pointerId, event, "open");
    // The flag shows now, but is planted when the finger lifts: it may yet begin a drag.
    const longPress = setTimeout(() => {
      const isOnCell = recogniser.hold(event.pointerId);
      if (isOnCell && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    }, LONG_PRESS_MS);
    fingers.set(event.pointerId, { point: view.pointOf(event), since: event.timeStamp, longPress });
  });

  /**
   * A lone finger may slide within its cell. With two, any slide may be a pinch.
   * @param {Point} from
   * @param {Point} to
   */
  function staysTap(from, to) {
    const slides = fingers.size === 1 && samePos(camera.cellAt(from), camera.cellAt(to));
    const longest = camera.pannable ? LONGEST_TAP : Infinity;
    return distance(from, to) < (slides && recogniser.handler.takesPresses() ? longest : WOBBLE);
  }

  canvas.addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const [from, to] = [finger.point, view.pointOf(event)];
    if (doing === "tap" && staysTap(from, to)) return;
    const other = [...fingers.values()].find((it) => it !== finger)?.point;
    doing = other || doing === "pinch" ? "pinch" : "drag";
    finger.point = to;
    const shift = { x: (to.x - from.x) / fingers.size, y: (to.y - from.y) / fingers.size };
    camera.pan(shift);
    if (other) {
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(distance(to, other) / Math.max(1, distance(from, other)), middle);
    } else {
      lastDrag = { ...shift, ms: Math.max(8, event.timeStamp - lastDrag.at), at: event.timeStamp };
    }
    recogniser.moved(doing === "pinch");
  });

  /** @param {PointerEvent} event */
  function lift({ pointerId, type, timeStamp }) {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    fingers.delete(pointerId);
    clearTimeout(finger.longPress);
    if (type === "pointercancel") return recogniser.cancel();
    // On a busy phone the timer may be late, and a flag must not turn into a reveal.
    if (timeStamp - finger.since >= LONG_PRESS_MS) recogniser.hold(pointerId);
    recogniser.release(pointerId);
    // It takes the focus from the chat, which puts a phone's keyboard away.
    if (doing === "tap") canvas.focus({ preventScroll: true });
    const { x, y, ms, at } = lastDrag;
    if (doing === "drag" && timeStamp - at < 50)
      camera.fling({ x: (x / ms) * FLING_MS, y: (y / ms) * FLING_MS });
  }
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
