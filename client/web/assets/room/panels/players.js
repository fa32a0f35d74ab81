// The ranking. A click on a player follows them, and the host can remove them.

import { byPlace, resultOf } from "../../race/ranking.js";
import { arrange, button, fill, h, setText } from "../../ui/dom.js";
import { icon, iconButton } from "../../ui/icons.js";
import { brief, countdown } from "../../ui/format.js";

/** @import { Player } from "../../../protocol.js" */
/** @import { Commands } from "../commands.js" */
/** @import { BoardController } from "../play/board-controller.js" */

/** Of all who have passed through a permanent room, only these stay in the list. */
const LEADERS = 5;

export class Players {
  #watchers = h("span");
  #watching;
  #addBot;
  #list = h("ol");
  /** @type {Map<number, ReturnType<typeof playerRow>>} kept, so that a click outlasts a score */
  #rows = new Map();
  #board;
  #commands;

  /**
   * @param {BoardController} board
   * @param {Commands} commands
   */
  constructor(board, commands) {
    this.#board = board;
    this.#commands = commands;
    const label = [this.#watchers, h("span", { class: "wide" }, " watching")];
    this.#watching = button(
      "plain watching",
      () => commands.showPeople(),
      icon("eye"),
      h("small", {}, ...label),
    );
    this.#addBot = iconButton("bot", "Add a bot", () => commands.addBot());
    this.element = h(
      "section",
      { class: "panel players", "aria-label": "Players" },
      h("header", {}, h("h2", {}, "Players"), this.#watching, this.#addBot),
      this.#list,
    );
  }

  update() {
    const { mirror } = this.#board;
    const { players, spectators, permanent } = mirror.state;
    const { host, company, start } = this.#commands.offered;
    setText(this.#watchers, brief(spectators));
    this.#watching.hidden = spectators === 0;
    this.#watching.disabled = !host;
    // Before a contest, the card on the board has this button.
    this.#addBot.hidden = !company || start;
    const ranked = players
      .toSorted(
        (a, b) => b.score - a.score || byPlace(mirror.racer(a.id) ?? {}, mirror.racer(b.id) ?? {}),
      )
      .filter(({ connected, score }, i) => !permanent || connected || (i < LEADERS && score > 0))
      .map((player) => {
        const row = this.#rows.get(player.id) ?? playerRow(player.id, this.#board, this.#commands);
        row.update(player);
        return /** @type {const} */ ([player.id, row]);
      });
    this.#rows = new Map(ranked);
    arrange(
      this.#list,
      ranked.map(([, row]) => row.element),
    );
  }
}

/**
 * @param {number} id
 * @param {BoardController} board
 * @param {Commands} commands
 */
function playerRow(id, board, commands) {
  const avatar = h("span", { class: "avatar", "aria-hidden": "true" });
  const [name, notes, score] = [h("bdi"), h("small"), h("b")];
  const bar = h("progress", { max: 1, "aria-hidden": "true" });
  const toggleFollowing = () => board.follow(board.following === id ? null : id);
  const follow = button("plain seat", toggleFollowing, avatar, name, notes, score, bar);
  const kick = iconButton("close", "Remove", () => commands.kick(id, board.mirror.nameOf(id)));
  const element = h("li", {}, follow, kick);

  /** @param {Player} player */
  function update(player) {
    const { mirror } = board;
    const frozenMs = mirror.frozenMs(id);
    const racer = mirror.racer(id);
    const hasTurn = mirror.state.turn === id && !mirror.ended;
    const facts = [
      id === mirror.you && "you",
      player.host ? "host" : player.owner && "owner",
      player.bot && "bot",
      !player.connected && "away",
      player.sitting_out ? "sitting out" : player.benched && "next game",
      player.ready && "ready",
      player.muted && "muted",
      player.lives === 0 || racer?.out ? "out" : player.lives && `♥ ${player.lives}`,
      hasTurn && "to move",
      frozenMs > 0 && `frozen ${countdown(frozenMs)}`,
    ];
    setText(notes, facts.filter(Boolean).join(" · "));
    setText(score, racer ? resultOf(racer) : mirror.mode === "race" ? "" : brief(player.score));
    bar.hidden = !racer;
    bar.value = racer?.progress ?? 0;
    if (name.textContent !== player.name) {
      setText(name, player.name);
      fill(avatar, player.bot ? icon("bot") : [...player.name][0].toUpperCase());
      follow.title = `Follow ${player.name}`;
      kick.title = kick.ariaLabel = `Remove ${player.name}`;
    }
    const colour = String(mirror.colourOf(id));
    if (element.dataset.colour !== colour) element.dataset.colour = colour;
    element.classList.toggle("away", !player.connected);
    element.classList.toggle("turn", hasTurn);
    follow.ariaPressed = String(board.following === id);
    kick.hidden = !mirror.me?.host;
    kick.disabled = !commands.canRemove(player);
  }

  return { element, update };
}
