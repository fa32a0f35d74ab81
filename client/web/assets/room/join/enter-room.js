// A visit to a room's link: in by a remembered seat or through a form, and out again.

import { joinRoom } from "../../net/join.js";
import { GUEST, isPublicRace, RACE_NOW } from "../../net/next-race.js";
import { randomHex, storedProfile } from "../../net/profile.js";
import { lookUpRoom } from "../../net/routes.js";
import { Seats } from "../../net/seats.js";
import { lastName } from "../../net/storage.js";
import { RoomSession } from "../session.js";
import { showCreateForm, showJoinForm, showSeatChoice } from "./join-form.js";
import {
  showConnecting,
  showNoSuchRoom,
  showOpenSeats,
  showOtherRoom,
  showPrivate,
  showRaceOver,
  showRemoved,
  showReplaced,
} from "./notices.js";

/** @import { Join, Role } from "../../../protocol.js" */
/** @import { Denial, Joined } from "../../net/join.js" */
/** @import { Access } from "../../net/routes.js" */
/** @import { Seat } from "../../net/seats.js" */

/** @type {Record<string, Role | undefined>} the lobby's links say which button was pressed */
const ROLES = { "#play": "player", "#watch": "spectator" };

/** @param {string} room */
export async function enterRoom(room) {
  document.title = `${room} · cosweep`;
  const racesNow = location.hash === RACE_NOW;
  const role = racesNow ? "player" : ROLES[location.hash];
  // The address that people copy says no role.
  history.replaceState(history.state, "", location.pathname);
  showConnecting(room);
  const seats = new Seats(room);
  const free = await seats.findFree(role);
  const name = lastName.read() ?? (racesNow ? GUEST : "");
  /** @type {string | null | undefined} of an earlier spectator, for one who watches again */
  let watchToken;
  /** @type {Seat | undefined} the place that this tab has, or is coming back to */
  let seat;
  // The same for each try, so that a join whose answer was lost leaves no second seat.
  const newToken = randomHex(48);

  if (free.length > 1) showSeatChoice(room, free, takeSeat);
  else if (free.length === 1) takeSeat(free[0]);
  else if (role && name) void enterAtOnce({ name, role });
  else await askWho();

  /** @param {Seat} chosen */
  function takeSeat(chosen) {
    seat = chosen;
    showConnecting(room);
    void enterAtOnce({ name: seat.name, role: seat.token ? "player" : "spectator" });
  }

  async function askWho() {
    watchToken = (await seats.freeWatcher())[0]?.watchToken;
    const found = await lookUp(seats.tokens[0] ?? watchToken ?? storedProfile.read());
    if (!found) return offerToCreate(name);
    if (found.private) return showPrivate();
    const showForm = () => showJoinForm(room, { name, role, locked: found.locked }, enterByForm);
    if (!found.open_seats?.length || role === "spectator") return showForm();
    showOpenSeats(room, found.open_seats, takeSeatOf, showForm);
  }

  /**
   * @param {string | null} token
   * @returns {Promise<Access | null>}
   */
  function lookUp(token) {
    return lookUpRoom(room, token).catch(() => ({ locked: false }));
  }

  /** @param {string} name of a seat that the owner has reopened */
  function takeSeatOf(name) {
    lastName.write(name);
    showConnecting(room);
    void enterAtOnce({ name, role: "player" });
  }

  function joinAfresh() {
    seats.forgetAll();
    seat = undefined;
    void askWho();
  }

  /** @param {string} name */
  function offerToCreate(name) {
    seats.forgetRoom();
    if (isPublicRace(room)) return showRaceOver();
    showNoSuchRoom(room, seats.tokens.length > 0, () => showCreateForm(room, name, enterByForm));
  }

  /** @param {Join} join */
  async function enterAtOnce(join) {
    const denial = await enter(join);
    if (denial) await showDenial(join, denial);
  }

  /** @param {Join} join */
  async function enterByForm(join) {
    const denial = await enter(join);
    if (!denial) lastName.write(join.name);
    else if (["no_such_room", "room_exists", "other_room"].includes(denial.code))
      await showDenial(join, denial);
    return denial;
  }

  /**
   * @param {Join} join
   * @param {Denial} denial
   */
  async function showDenial({ name, role }, denial) {
    const token = seat?.token ?? seat?.watchToken ?? seats.tokens[0] ?? seats.watchToken;
    if (denial.code === "no_such_room") return offerToCreate(name);
    if (denial.code === "other_room") {
      seats.forgetRoom();
      return showOtherRoom(room, joinAfresh);
    }
    if (denial.code === "kicked" && token) return showRemoved(room, denial.message, token);
    if (denial.code === "not_allowed" && (await lookUp(storedProfile.read()))?.private) {
      seats.forgetRoom();
      return showPrivate();
    }
    showJoinForm(room, { name, role, denial }, enterByForm);
  }

  /**
   * @param {Join} wanted
   * @returns {Promise<Denial | null>}
   */
  async function enter(wanted) {
    const join = { ...wanted, ...credentials(wanted) };
    const outcome = await joinRoom(room, join);
    if ("code" in outcome) return outcome;
    stay(join, outcome);
    return null;
  }

  /**
   * @param {Join} join
   * @returns {Partial<Join>}
   */
  function credentials({ role, create }) {
    if (create) seat = undefined;
    const tokens = seats.tokens;
    const known = { other_tokens: tokens, returning: seat !== undefined && !racesNow };
    // Any seat's token lets its owner watch a locked room, and leaves that seat alone.
    if (role === "spectator")
      return { ...known, token: tokens[0], watch_token: seat?.watchToken ?? watchToken };
    return { ...known, token: seat?.token, new_token: newToken, watch_token: seats.watchToken };
  }

  /**
   * @param {Join} join
   * @param {Joined} joined
   */
  function stay(join, joined) {
    const session = new RoomSession(room, join, {
      seated({ token, watch_token: watchToken }, { me, settings, state }) {
        // The room is there, and has given the old seat away.
        if (token && seat?.token && token !== seat.token) seats.forget(seat.token);
        seat = { name: me?.name ?? join.name, token, watchToken };
        seats.hold(seat);
        // The lobby's own buttons lead to a daily board, and to the next race.
        if (token && !settings.daily && !state.public_race) seats.rememberRoom();
      },
      ended(why) {
        if (why.code === "replaced") {
          seats.surrender();
          showReplaced(room, !seat?.token);
        } else void showDenial(join, why);
      },
    });
    session.connection.adopt(joined);
  }
}
