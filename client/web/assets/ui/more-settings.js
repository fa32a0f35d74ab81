// The settings that few games need, folded away under the others.

import { field, h, numberInput, toggle } from "./dom.js";

/** @import { GameSettings, Mode, Settings } from "../../protocol.js" */
/** @import { Child } from "./dom.js" */

const USUAL_COUNTDOWN_S = 3;

/** @param {boolean} checked */
const checkbox = (checked) => h("input", { type: "checkbox", checked });

/**
 * @param {GameSettings} current
 * @param {Child[]} first the other fields that are folded away
 */
export function moreSettings(current, first) {
  // A game that needs no start has not chosen its countdown.
  const chosenCountdown = current.mode !== "coop" || current.hold ? current.countdown_s : null;
  const countdown = numberInput(chosenCountdown ?? USUAL_COUNTDOWN_S, 0, 10);
  const overtime = numberInput(current.overtime_s, 0, 600);
  const showBoards = checkbox(current.show_boards);
  const hold = checkbox(current.hold);
  const ownLives = checkbox(current.own_lives);
  const element = h(
    "details",
    { open: current.show_boards || current.hold || current.own_lives },
    h("summary", {}, "More settings"),
    h(
      "div",
      { class: "stack" },
      ...first,
      toggle("Wait for the start", hold, "Nobody moves until the host starts the game"),
      toggle("Own lives", ownLives, "Each player has these lives, and loses only theirs"),
      h(
        "div",
        { class: "row" },
        field("Countdown (s)", countdown),
        field("Overtime (s)", overtime),
      ),
      toggle("Spectators see the boards", showBoards, "A racer's second tab could see them too"),
    ),
  );
  // A browser cannot show its complaint at a field that is folded away.
  element.addEventListener("invalid", () => (element.open = true), true);

  /**
   * @param {Mode} mode
   * @param {boolean} ownBoards which everyone sees anyway
   */
  function offerFor(mode, ownBoards) {
    /** @type {(applies: boolean, ...inputs: HTMLInputElement[]) => void} */
    const offer = (applies, ...inputs) => {
      for (const input of inputs) {
        input.disabled = !applies;
        input.parentElement?.toggleAttribute("hidden", !applies);
      }
    };
    offer(mode === "coop", hold, ownLives);
    offer(mode !== "coop" || hold.checked, countdown);
    offer(mode === "race", overtime);
    offer(mode === "race" && !ownBoards, showBoards);
  }

  /** @returns {Settings} */
  const read = () => ({
    countdown_s: countdown.disabled ? undefined : countdown.valueAsNumber,
    overtime_s: overtime.disabled ? undefined : overtime.valueAsNumber,
    show_boards: showBoards.checked && !showBoards.disabled,
    hold: hold.checked && !hold.disabled,
    own_lives: ownLives.checked && !ownLives.disabled,
  });

  return { element, offerFor, read };
}
