// A visit to a room's link: in by a remembered seat or through the door, and out again.

import { knock } from "../net/knock.js";
import { lastName } from "../net/memory.js";
import { Seats } from "../net/seats.js";
import { showDoor, showFarewell } from "./door.js";
import { RoomPage } from "./page.js";

/** @import { Join } from "../../protocol.js" */
/** @import { Denial } from "../net/knock.js" */

/** @param {string} room */
export async function visit(room) {
  document.title = `${room} · cosweep`;
  const seats = new Seats(room);
  // The lobby's links say which button was pressed. The address that people copy should not.
  const wish = location.hash;
  history.replaceState(null, "", location.pathname);

  /**
   * @param {Join} join
   * @returns {Promise<Denial | null>}
   */
  async function enter(join) {
    const outcome = await knock(room, join);
    if ("code" in outcome) {
      if (["no_such_room", "wrong_password"].includes(outcome.code)) seats.forget(join.token);
      return outcome;
    }
    let { token } = join;
    /** @param {string | null} newToken */
    const seated = (newToken) => {
      if (token && token !== newToken) seats.forget(token);
      token = newToken;
      seats.hold({ name: join.name, token });
    };
    /** @param {Denial} why */
    const ended = (why) => {
      if (why.code === "replaced") seats.surrender();
      else seats.forget(token);
      if (why.code === "replaced" || why.code === "kicked") showFarewell(room, why);
      else showDoor(room, join, why, enter);
    };
    new RoomPage(room, join, { seated, ended }).connection.adopt(outcome);
    return null;
  }

  const seat = await seats.findFree(wish === "#play");
  const name = seat?.name ?? lastName.read() ?? "";
  const watches = wish === "#watch" || (wish !== "#play" && seat?.token === null);
  /** @type {Join} */
  const join = watches ? { name, role: "spectator" } : { name, token: seat?.token };
  const knowsWhatToDo = seat !== null || (name !== "" && ["#play", "#watch"].includes(wish));
  const denial = knowsWhatToDo ? await enter(join) : null;
  if (denial || !knowsWhatToDo) showDoor(room, join, denial, enter);
}
