// All that a first game does not need.

import { showRecords } from "../../records/open.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, toggle } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Icon } from "../../ui/icons.js" */
/** @import { Layout } from "../layout.js" */

/** @param {Layout} room */
export function openMenu(room) {
  const { board, commands, sounds } = room;
  const { evening } = commands;
  const { seated, takeSeat, pause, endEvening, owner } = evening.offered;
  const { paused, locked, settings } = board.mirror.state;
  const isAlone = board.mirror.isAlone || settings.daily;

  /** @type {(picture: Icon, label: string, run: () => void) => HTMLElement} */
  const item = (picture, label, run) => {
    const choose = () => {
      dialog.close();
      run();
    };
    return button("plain", choose, icon(picture), label);
  };
  const sound = h("input", { type: "checkbox", checked: sounds.on });
  sound.addEventListener("change", () => (sounds.on = sound.checked));

  const forAll = [
    !isAlone && item("trophy", "Standings", () => evening.showStandings()),
    item("play", "Past games", () => commands.showPastGames()),
    takeSeat && item("person", "Take a seat", () => evening.takeSeat()),
    seated && !isAlone && item("eye", "Sit out", () => evening.sitOut()),
    item("clock", "Your records", showRecords),
    toggle("Sounds", sound, ""),
  ];
  const forHost = [
    pause && item("pause", paused ? "Resume" : "Pause", () => evening.pause(!paused)),
    isAlone && item("bot", "Add a bot", () => commands.addBot()),
    !isAlone && endEvening && item("crown", "End the evening", () => evening.endEvening()),
    !isAlone && item("person", "People", () => commands.showPeople()),
    owner && (locked || !isAlone) && item("lock", "Password", () => evening.changePassword()),
    owner && !isAlone && item("again", "Reset the standings", () => evening.resetStandings()),
  ];
  const dialog = openDialog(
    "Menu",
    h("div", {}, ...forAll),
    commands.offered.company && h("div", {}, !isAlone && h("h3", {}, "As the host"), ...forHost),
  );
  dialog.classList.add("menu");
}
