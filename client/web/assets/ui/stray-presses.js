// Keeps a press that was aimed at one control from landing on whatever takes its place.

/** The longest that systems allow between the two halves of a double click. */
const DOUBLE_MS = 500;
/** How far apart the halves may land, in CSS pixels. */
const NEAR = { mouse: 5, finger: 24 };

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a") : null);

/** @param {Event} event */
const isBoard = ({ target }) => target instanceof HTMLCanvasElement;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @typedef {{ control: Element | null, x: number, y: number, at: number }} Press */

/**
 * @param {MouseEvent} event
 * @returns {Press}
 */
const pressOf = (event) => ({
  control: controlOf(event),
  x: event.x,
  y: event.y,
  at: event.timeStamp,
});

/**
 * A control with `data-once` does not take the second half of its own double click either. After
 * one with `data-deals`, the same key again is the first move on the new board.
 */
export function ignoreStrayPresses() {
  /** @type {Press | undefined} */
  let clicked;
  /** @type {{ control: Element | null, stray: boolean } | undefined} */
  let pressed;
  /** @type {{ key: string, target: EventTarget | null, at: number } | undefined} */
  let typed;

  /** @param {PointerEvent} event */
  function pointerdown(event) {
    const { control, x, y, at } = pressOf(event);
    const reach = event.pointerType === "mouse" ? NEAR.mouse : NEAR.finger;
    const again =
      clicked && at - clicked.at < DOUBLE_MS && Math.hypot(x - clicked.x, y - clicked.y) < reach;
    const repeats = control === clicked?.control && !control?.hasAttribute("data-once");
    pressed = { control, stray: isBoard(event) || (again === true && !repeats) };
    if (!isBoard(event)) return;
    // Swallowing the pointer's event keeps the mouse's own from the board too.
    if (again) swallow(event);
    else clicked = undefined;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const [control, press] = [controlOf(event), pressed];
    pressed = undefined;
    // A key or a screen reader clicks without a pointer.
    if (!control || event.detail === 0 || !press) return;
    // A phone may move a near miss onto a control, so a press beside one is not held against it.
    if (press.stray || (press.control ?? control) !== control) swallow(event);
    else clicked = pressOf(event);
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const { key, target, timeStamp: at } = event;
    const again = typed?.key === key && at - typed.at < DOUBLE_MS ? typed : undefined;
    // A second Enter that was meant for a form must not reveal a cell.
    const stray = again && again.target !== target && isBoard(event);
    const deals = controlOf(event)?.hasAttribute("data-deals");
    typed = deals ? undefined : { key, at, target: stray ? again.target : target };
    if (stray && (key === "Enter" || key === " ")) swallow(event);
  }

  addEventListener("pointerdown", pointerdown, true);
  addEventListener("click", click, true);
  addEventListener("keydown", keydown, true);
}
