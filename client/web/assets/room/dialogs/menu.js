// All that a first game does not need.

import { showRecords } from "../../records/open.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h, toggle } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openMap } from "./map.js";

/** @import { Icon } from "../../ui/icons.js" */
/** @import { Layout } from "../layout.js" */

/** @param {Layout} room */
export function openMenu(room) {
  const { board, commands, sounds } = room;
  const { evening } = commands;
  const { takeSeat, point, pause, endEvening, owner } = evening.offered;
  const { paused, settings, has_map } = board.mirror.state;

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
    !settings.daily && item("trophy", "Standings", () => evening.showStandings()),
    has_map && item("map", "Map", () => openMap(room)),
    item("play", "Past games", () => commands.showPastGames()),
    point && item("pointer", "Point at a cell", () => board.setPointing(true)),
    takeSeat && item("person", "Take a seat", () => evening.takeSeat()),
    !takeSeat && !settings.daily && item("eye", "Sit out", () => evening.sitOut()),
    item("clock", "Your records", showRecords),
    toggle("Sounds", sound, ""),
  ];
  const forHost = [
    pause && item("pause", paused ? "Resume" : "Pause", () => evening.pause(!paused)),
    endEvening && item("crown", "End the evening", () => evening.endEvening()),
    item("person", "People", () => commands.showPeople()),
    owner && item("lock", "Password", () => evening.changePassword()),
    owner && item("again", "Reset the standings", () => evening.resetStandings()),
  ];
  const dialog = openDialog(
    "Menu",
    h("div", {}, ...forAll),
    commands.offered.company && h("div", {}, h("h3", {}, "As the host"), ...forHost),
  );
  dialog.classList.add("menu");
}
