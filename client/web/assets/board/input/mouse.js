// The classic Minesweeper mouse: the pressed cell follows the pointer, and the release acts on it.
// Left opens, right flags on the press, and middle or both chord. A long drag or the wheel pans.

/** @import { Point } from "../camera.js" */
/** @import { Recogniser } from "./recogniser.js" */
/** @import { BoardView } from "../view.js" */

/**
 * A quick player's mouse is still moving when it clicks. In four recorded expert wins the longest
 * of 351 slides with one button was 2.04 cells.
 */
const LONGEST_CLICK_CELLS = 2.25;
/** Where no click is a move, a drag begins this soon. In CSS pixels. */
const WOBBLE = 4;
const BUTTON = { left: 0, middle: 1, right: 2 };
/** What a wheel that counts in lines means by one, in CSS pixels. */
const LINE = 30;

/** @param {MouseEvent} event */
const hasBothButtons = ({ buttons }) => (buttons & 3) === 3;

/**
 * @param {BoardView} view
 * @param {Recogniser} recogniser
 */
export function listenToMouse(view, recogniser) {
  const { canvas, camera } = view;
  /** @type {{ from: Point, panning: boolean } | null} a press that may pan */
  let drag = null;

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // Capture keeps the mouse's events coming while a press is outside the canvas.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));

  canvas.addEventListener("mousedown", (event) => {
    if (event.button > BUTTON.right) return;
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    if (drag?.panning) return;
    drag = null;
    if (hasBothButtons(event)) return recogniser.press("mouse", event, "chord");
    if (event.button === BUTTON.right || (event.button === BUTTON.left && event.ctrlKey)) {
      recogniser.press("mouse", event, "flag");
      return recogniser.release("mouse");
    }
    recogniser.press("mouse", event, event.button === BUTTON.middle ? "chord" : "open");
    drag = { from: view.pointOf(event), panning: false };
  });

  canvas.addEventListener("mouseenter", (event) => {
    if (hasBothButtons(event)) recogniser.press("mouse", event, "chord");
  });

  canvas.addEventListener("mousemove", (event) => {
    if (!drag) return recogniser.aim("mouse", event);
    const point = view.pointOf(event);
    const shift = { x: point.x - drag.from.x, y: point.y - drag.from.y };
    const longestClick = recogniser.handler.takesPresses()
      ? (LONGEST_CLICK_CELLS * camera.pitch) / camera.density
      : WOBBLE;
    const pans = drag.panning || (camera.pannable && Math.hypot(shift.x, shift.y) > longestClick);
    if (!pans) return recogniser.aim("mouse", event);
    drag = { from: point, panning: true };
    canvas.classList.add("dragged");
    camera.pan(shift);
    recogniser.moved(false);
  });

  function endDrag() {
    drag = null;
    canvas.classList.remove("dragged");
  }

  canvas.addEventListener("mouseup", (event) => {
    if (event.button > BUTTON.right) return;
    endDrag();
    recogniser.aim("mouse", event);
    recogniser.release("mouse");
  });

  canvas.addEventListener("blur", () => {
    endDrag();
    recogniser.cancel();
  });

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE;
    const [x, y] = [-event.deltaX * unit, -event.deltaY * unit];
    // A pinch on a trackpad arrives as the wheel with Ctrl.
    const zooms = event.ctrlKey || event.metaKey;
    if (zooms) {
      camera.zoom(Math.exp((Math.sign(y) * Math.min(Math.abs(y), 25)) / 120), view.pointOf(event));
    } else {
      camera.pan(event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y });
    }
    recogniser.moved(zooms);
  }
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
