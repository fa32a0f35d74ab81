// The host's list of everyone in the room, and of those who are kept out.
//
// It is filled once, so that no row moves under a finger as people come and go.

import { openDialog } from "../../ui/dialog.js";
import { button, fill, h, nameTag } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";

/** @import { ClientMessage, Player, Spectator, SpectatorList, State } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Commands } from "../commands.js" */

/**
 * @param {Commands} commands
 * @returns {(list: SpectatorList, mirror: Mirror) => void} fills it, once the server has answered
 */
export function openPeople(commands) {
  const body = h("div", { class: "stack people" }, h("p", { class: "muted" }, "Loading…"));
  const problem = h("p", { class: "problem", role: "alert" });
  const dialog = openDialog("People", body, problem);
  dialog.classList.add("listing");

  /**
   * A button that stays pressed for as long as the server has it so.
   * @param {string} verb
   * @param {string} name
   * @param {boolean} on
   * @param {(on: boolean) => ClientMessage} request
   */
  function toggle(verb, name, on, request) {
    const element = button("", flip, verb);
    Object.assign(element, { ariaLabel: `${verb} ${name}`, ariaPressed: String(on) });
    element.dataset.once = "";
    async function flip() {
      const wanted = !on;
      const refusal = await commands.answers.ask(request(wanted));
      fill(problem, refusal);
      if (!refusal) element.ariaPressed = String((on = wanted));
    }
    return element;
  }

  /** @param {() => void} ask opens a question in this dialog's place */
  const instead = (ask) => () => {
    dialog.close();
    ask();
  };
  /** @param {Spectator} person */
  const mute = ({ id, name, muted }) =>
    toggle("Mute", name, muted, (on) => ({ type: "mute", player: id, on }));
  /** @param {Spectator} person */
  const remove = ({ id, name }) =>
    iconButton(
      "close",
      `Remove ${name}`,
      instead(() => commands.kick(id, name)),
    );

  /**
   * @param {Player} player
   * @param {Mirror} mirror
   */
  function playerRow(player, { me, colourOf, state }) {
    const { id, name, bot, sit_out } = player;
    const seats = seatsOfPerson(id, state);
    const isSpared = state.players.some((it) => seats.includes(it.id) && (it.owner || it === me));
    const isBenched = sit_out === "benched";
    const handOver = instead(() => commands.evening.makeHost(id, name));
    return row(
      nameTag(name, colourOf(id)),
      me?.owner && !bot && iconButton("crown", `Hand the room to ${name}`, handOver),
      !isSpared && !bot && mute(player),
      !isSpared && toggle("Bench", name, isBenched, (on) => ({ type: "bench", player: id, on })),
      commands.canRemove(player) && remove(player),
    );
  }

  /** @param {Spectator} person */
  function removedRow({ id, name }) {
    const undo = button("", letBack, "Let back in");
    undo.ariaLabel = `Let ${name} back in`;
    undo.dataset.once = "";
    async function letBack() {
      const refusal = await commands.answers.ask({ type: "unkick", player: id });
      fill(problem, refusal);
      if (refusal) return;
      const done = h("small", { role: "status", tabindex: -1 }, "May come back");
      undo.replaceWith(done);
      done.focus();
    }
    return row(h("bdi", {}, name), undo);
  }

  function reopening() {
    const reopen = button("", ask, "Let them take it back by name");
    async function ask() {
      const refusal = await commands.answers.ask({ type: "reopen_seats" });
      fill(problem, refusal);
      if (refusal) return;
      const text = "Each empty seat goes to the first who joins with its name.";
      const done = h("small", { role: "status", tabindex: -1 }, text);
      reopen.replaceWith(done);
      done.focus();
    }
    const title = h("summary", {}, "Has a friend lost their seat?");
    return h("details", {}, title, h("div", { class: "stack" }, reopen));
  }

  return ({ spectators, removed }, mirror) => {
    const others = mirror.state.players.filter(({ id }) => id !== mirror.you);
    const groups = Object.entries({
      Players: others.map((player) => playerRow(player, mirror)),
      Watching: spectators.map((it) => row(h("bdi", {}, it.name), mute(it), remove(it))),
      Removed: removed.map(removedRow),
    })
      .filter(([, rows]) => rows.length > 0)
      .map(([title, rows]) => h("section", {}, h("h3", {}, title), h("ul", {}, ...rows)));
    fill(body, ...groups, groups.length === 0 && h("p", {}, "Nobody else is here."));
    if (mirror.me?.owner && others.some((it) => !it.connected && !it.bot)) body.append(reopening());
  };
}

/**
 * @param {number} seat
 * @param {State} state
 */
const seatsOfPerson = (seat, { standings }) =>
  standings
    .map(({ id, other_seats = [] }) => [id, ...other_seats])
    .find((it) => it.includes(seat)) ?? [seat];

/** @param {...Child} content */
const row = (...content) => h("li", {}, ...content);
