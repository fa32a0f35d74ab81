// The lesson, over whichever page offered it. The server has played every move that it allows, so
// a press is only looked up.

import { listenToMouse } from "../board/input/mouse.js";
import { Recogniser } from "../board/input/recogniser.js";
import { listenToTouch } from "../board/input/touch.js";
import { BoardView } from "../board/view.js";
import { centre, nearest, samePos, whole } from "../game/geometry.js";
import { Grid, PRESSED } from "../game/grid.js";
import { ripple } from "../game/ripple.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, setText } from "../ui/dom.js";
import { cellName, place, sentence } from "../ui/format.js";
import { keyOf, STEPS } from "../ui/keys.js";

/** @import { Lesson, LessonAction, Pos, Proof } from "../../protocol.js" */
/** @import { Press } from "../board/input/recogniser.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Run } from "../game/grid.js" */

/** How long a mine shows as gone off, before the move is taken back. */
const EXPLOSION_MS = 1_200;
/** How long its proof shows. Then the numbers that the step speaks of are lit again. */
const PROOF_MS = 5_000;
/** The second half of a double click lands on what the first has changed, and is no mistake. */
const DOUBLE_CLICK_MS = 350;

/** @type {Record<"touch" | "mouse" | "keys", Record<LessonAction, string>>} */
const CONTROLS = {
  touch: {
    reveal: "Tap a cell to open it.",
    flag: "To flag a cell, hold your finger on it, then let go.",
    chord: "Tap the number.",
  },
  mouse: {
    reveal: "Click a cell to open it.",
    flag: "Right-click a cell to flag it.",
    chord: "Click the number.",
  },
  keys: {
    reveal: "The arrows move, and Space opens a cell.",
    flag: "The arrows move, and F flags a cell.",
    chord: "Move to the number, and press Space.",
  },
};

/**
 * @param {Press} press
 * @returns {LessonAction}
 */
function actionOf({ target, gesture }) {
  if (gesture === "chord" || (gesture !== "flag" && /[1-8]/.test(target?.char ?? "")))
    return "chord";
  return gesture === "open" ? "reveal" : "flag";
}

/**
 * @param {Lesson} lesson
 * @param {string} ending what the last button says
 * @param {() => void} finish
 */
export function openLesson({ boards, positions }, ending, finish) {
  let [position] = positions;
  let grid = new Grid(whole(boards[0]));
  let cursor = centre(boards[0]);
  /** @type {keyof typeof CONTROLS} whichever was used last */
  let device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  /** @type {{ proof: Proof | null, mine: Pos | null }} what is drawn of the last mistake */
  let mistake = { proof: null, mine: null };
  let movedAt = -Infinity;

  const view = new BoardView(scene, {
    tabindex: 0,
    autofocus: "",
    role: "application",
    "aria-label": "Board. Arrow keys move, space reveals, f flags.",
  });
  view.isSolo = () => true;
  const recogniser = new Recogniser(view, {
    takesPresses: () => true,
    look: (pos) => ({ pos, char: grid.char(pos), game: position.board }),
    point: (pos) => (cursor = pos),
    play,
    moved() {},
  });
  listenToMouse(view, recogniser);
  listenToTouch(view, recogniser);

  const [say, control] = [h("p"), h("p", { class: "control" })];
  const remark = h("p", { class: "remark", role: "alert" });
  const reader = h("p", { class: "unseen", role: "status" });
  const next = button("primary large", goOn);
  const dialog = openDialog(
    "Lesson",
    h("div", { class: "say", role: "status" }, say, control),
    h("div", { class: "stage" }, view.canvas),
    h("div", { class: "outcome" }, remark, next),
    reader,
  );
  dialog.classList.add("lesson");
  dialog.addEventListener("close", () => view.dispose());
  dialog.addEventListener("pointerdown", ({ pointerType }) => {
    device = pointerType === "mouse" ? "mouse" : "touch";
    describe();
  });
  view.canvas.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const [step, opens] = [STEPS[key], key === " " || key === "Enter"];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || opens || key === "f")) return;
    event.preventDefault();
    // A tap gives the focus to the board, also the tap that clears it.
    if (position.asks === null) return void (opens && !event.repeat && goOn());
    const to = step && { row: cursor.row + step[0], col: cursor.col + step[1] };
    if (to) cursor = nearest(boards[position.board], to);
    // A first key only brings the cursor into sight.
    else if (device === "keys" && !event.repeat)
      recogniser.key(event, opens ? "open" : "flag", cursor);
    device = "keys";
    describe();
  });
  beginBoard(0);

  /** @param {number} index of its first position */
  function beginBoard(index) {
    const size = boards[positions[index].board];
    [grid, cursor] = [new Grid(whole(size)), centre(size)];
    view.camera.reset(size, cursor);
    show(index);
    view.canvas.focus();
  }

  /**
   * @param {number} index
   * @param {Pos} [click] that led there
   */
  function show(index, click) {
    position = positions[index];
    /** @type {Run[]} */
    const runs = position.cells.map((cells, row) => [row, 0, cells]);
    if (click) ripple(grid, runs, click);
    grid.write(runs);
    grid.cleared = position.asks === null;
    mistake = { proof: null, mine: null };
    setText(remark, "");
    describe();
    if (grid.cleared) next.focus();
  }

  function goOn() {
    if (position.next !== null) return beginBoard(position.next);
    dialog.close();
    finish();
  }

  /** @param {Press} press */
  function play(press) {
    if (!press.target || position.asks === null) return;
    const [{ pos }, action] = [press.target, actionOf(press)];
    const move = position.moves.find((it) => it.action === action && samePos(it, pos));
    if (move && !move.mistake) {
      movedAt = performance.now();
      return show(move.to, pos);
    }
    if (press.at < movedAt + DOUBLE_CLICK_MS) return;
    const { because = position.otherwise, proof = null, explodes } = move?.mistake ?? {};
    const drawn = (mistake = { proof, mine: explodes ? pos : null });
    /** @type {(part: "proof" | "mine", ms: number) => void} */
    const erase = (part, ms) =>
      void setTimeout(() => {
        drawn[part] = null;
        view.redraw();
      }, ms);
    erase("mine", EXPLOSION_MS);
    erase("proof", PROOF_MS);
    setText(remark, because);
    view.redraw();
  }

  function describe() {
    const { board, asks, lit, marked } = position;
    setText(dialog.querySelector("h2") ?? say, `Lesson ${board + 1} of ${boards.length}`);
    setText(say, position.say);
    setText(control, asks ? CONTROLS[device][asks] : "");
    setText(next, position.next === null ? ending : "Next");
    next.hidden = asks !== null;
    // A screen reader's user cannot see what is lit.
    const places = (marked ? [marked] : lit).map(([row, col]) => place({ row, col })).join(" and ");
    const here = sentence(`${place(cursor)}: ${cellName(grid.char(cursor))}`);
    setText(reader, places ? `${here} ${marked ? "Marked" : "Lit"}: ${places}.` : here);
    view.redraw();
  }

  function scene() {
    /** @type {Mark[]} */
    const marks = device === "keys" && position.asks ? [{ ...cursor, colour: "cursor" }] : [];
    const [row, col] = position.marked ?? [];
    if (row !== undefined && col !== undefined) marks.unshift({ row, col, colour: "safe" });
    const previews = (position.asks ? recogniser.presses : []).flatMap((press) => {
      const char = actionOf(press) === "flag" ? "F" : PRESSED;
      return press.target?.char === "E" ? [{ ...press.target.pos, char }] : [];
    });
    const { numbers, mines } = mistake.proof ?? { numbers: position.lit, mines: [] };
    if (mistake.mine) previews.push({ ...mistake.mine, char: "X" });
    return { grid, marks, previews, proof: { numbers, mines: mistake.mine ? [] : mines } };
  }
}
