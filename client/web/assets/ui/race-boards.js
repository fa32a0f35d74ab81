// A race's one choice that cannot wait: whether the racers have the same mines.

import { choice, h } from "./dom.js";

/** @import { GameSettings, Mode } from "../../protocol.js" */

const MOST_CELLS_OF_OWN_BOARD = 2_000;

/** @param {GameSettings} current */
export function raceBoards(current) {
  const [own, same] = [0, 1].map(() => h("input", { type: "radio", name: "boards" }));
  let wantsOwn = current.mode !== "race" || current.own_boards;
  const element = h(
    "fieldset",
    { class: "modes", oninput: () => (wantsOwn = own.checked) },
    h("legend", {}, "The racers get"),
    choice(own, "A board each", "Equally hard, and everyone sees them all"),
    choice(same, "The same board", "The same mines, so boards stay hidden"),
  );

  /**
   * @param {Mode} mode
   * @param {number} cells of the board
   */
  function offerFor(mode, cells) {
    element.hidden = mode !== "race";
    own.disabled = cells > MOST_CELLS_OF_OWN_BOARD;
    (wantsOwn && !own.disabled ? own : same).checked = true;
  }

  return { element, offerFor, areOwn: () => !element.hidden && own.checked };
}
