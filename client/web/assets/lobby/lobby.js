// The front page: a game alone, the live rooms, and a form for a new one.

import { offerLesson } from "../lesson/offer.js";
import { goToNextRace, GUEST } from "../net/next-race.js";
import { roomUrl } from "../net/routes.js";
import { lastName, recentRooms, soloBoard } from "../net/storage.js";
import { logo } from "../ui/logo.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameInput } from "../ui/room-form.js";
import { failure, sentence } from "../ui/format.js";
import { submitOnce } from "../ui/submit.js";
import { withName } from "./ask-name.js";
import { playUnlisted } from "./create-room.js";
import { dailyCard } from "./daily-card.js";
import { newRoom } from "./new-room.js";
import { sampleBoard } from "./sample-board.js";
import { roomList } from "./room-list.js";

/** @import { RoomList, Settings } from "../../protocol.js" */

/** @type {Settings} */
const FIRST_GAME = { preset: "beginner", no_guess: true, lives: 3 };

export function showLobby() {
  const name = nameInput(lastName.read() ?? "");
  /** @param {RoomList} list */
  function offerWhatThereIs({ no_new_rooms = false, no_public_race = false }) {
    page.classList.toggle("no-new-rooms", no_new_rooms);
    page.classList.toggle("no-race", no_public_race);
  }
  const page = h(
    "main",
    { class: "lobby" },
    h("header", {}, logo()),
    hero(name),
    h(
      "div",
      { class: "stack" },
      dailyCard(name),
      h("section", { class: "card" }, h("h2", {}, "Rooms"), roomList(offerWhatThereIs)),
    ),
    h("section", { class: "card new-room" }, h("h2", {}, "New room"), newRoom(name)),
  );
  fill(document.body, page);
  void takeCode();
  addEventListener("hashchange", takeCode);
}

/** The code leaves the address at once, so that it is not passed on with it. */
async function takeCode() {
  const code = location.hash;
  if (!code.startsWith("#profile=")) return;
  history.replaceState(null, "", location.pathname);
  const carrying = import("../records/carry.js");
  const problem = await carrying.then((it) => it.offerProfile(code)).catch(failure);
  if (problem) openDialog("Your code", h("p", { role: "alert" }, problem));
}

/** @param {HTMLInputElement} name */
function hero(name) {
  const goToForm = () => name.focus();
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Settings} board */
  async function playAlone(board) {
    await submitOnce(alone, "Creating…", async () => {
      fill(problem);
      fill(problem, sentence(await playUnlisted(board, { name: name.value.trim() })));
    });
  }
  const enterRace = () =>
    submitOnce(race, "Opening…", async () => {
      if (name.value.trim()) lastName.write(name.value.trim());
      fill(problem, (await goToNextRace()) || null);
    });
  const question = { title: "Race now", label: "Name in the race", verb: "Race", otherwise: GUEST };
  const race = button("large race-now", () => withName(name, question, enterRace), "Race now");
  const alone = button(
    "primary large",
    () => playAlone(soloBoard.read() ?? { no_guess: true }),
    icon("play"),
    "Play alone",
  );
  // Where visitors make no rooms, that button is hidden, and the lesson ends in the lobby.
  const afterLesson = () => alone.offsetParent && playAlone(FIRST_GAME);
  return h(
    "section",
    { class: "hero" },
    h(
      "div",
      { class: "stack" },
      h("h1", {}, "Minesweeper, ", h("em", {}, "together.")),
      h(
        "p",
        {},
        "Clear one board with your friends, or race them for it. All they need is a link.",
      ),
      h("div", { class: "actions" }, alone, race, button("large", goToForm, "Host a game")),
      offerLesson("Play", afterLesson),
      problem,
      waysBack(),
    ),
    sampleBoard(),
  );
}

/** An unlisted room, as a game alone is, can be found in no other way. */
function waysBack() {
  const links = (recentRooms.read() ?? []).map((room) => h("a", { href: roomUrl(room) }, room));
  return links.length > 0 && h("nav", { class: "recent" }, "Back to", ...links);
}
