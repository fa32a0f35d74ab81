// A page that is in a room: hands each of the server's messages to the part that it concerns.

import { Mirror, POINT_MS } from "../game/mirror.js";
import { Connection } from "../net/connection.js";
import { duration, place, sentence } from "../ui/format.js";
import { Layout } from "./layout.js";
import { SERVER } from "./panels/chat.js";
import { isMove, wasNotPlayed } from "./play/pending-moves.js";

/** @import { ClientMessage, Diff, Join, Notice, Player, Pos, Race, Refusal, ServerMessage, Standings, State, Welcome } from "../../protocol.js" */
/** @import { Denial } from "../net/join.js" */

/**
 * @typedef {object} Host
 * @property {(welcome: Welcome, mirror: Mirror) => void} seated
 * @property {(why: Denial) => void} ended
 */

/** Refusals that the page already explains: a click came just after the game's end or a pause. */
const SELF_EVIDENT = ["stale_game", "game_over", "paused"];

/**
 * What the chat says when a seat changes: for off and for on.
 * @type {{ key: "sitting_out" | "owner", deeds: string[] }[]}
 */
const CHANGES = [
  { key: "sitting_out", deeds: ["is back in", "sits out"] },
  { key: "owner", deeds: ["", "is the host now"] },
];

export class RoomSession {
  /** @type {Layout | null} from the first `state` on */
  #layout = null;
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {number | undefined} whose `left` needs no line of its own */
  #removed;
  /** The game on the board when the line was cut, or 0. */
  #gameBeforeCut = 0;
  #room;
  #host;

  /**
   * @param {string} room
   * @param {Join} join
   * @param {Host} host
   */
  constructor(room, join, host) {
    this.#room = room;
    this.#host = host;
    this.connection = new Connection(room, join, {
      receive: (message, answers) => this.#receive(message, answers),
      dropped: () => {
        this.#gameBeforeCut ||= this.#layout?.board.moves.game ?? 0;
        this.#layout?.board.recogniser.cancel();
        this.#layout?.refresh();
      },
      resumed: (unanswered) => this.#resume(unanswered),
      ended: (why) => {
        this.#layout?.dispose();
        host.ended(why);
      },
    });
  }

  /**
   * @param {ServerMessage} message
   * @param {number} answers the id of a request, or 0
   */
  #receive(message, answers) {
    const move = this.#layout?.board.moves.receive(message, answers);
    if (message.type === "welcome") this.#welcome = message;
    else if (message.type === "state") this.#replace(message);
    else if (this.#layout && message.type === "diff") showDiff(message, move, this.#layout);
    else if (this.#layout) this.#dispatch(message, this.#layout);
    this.#layout?.refresh();
  }

  /** @param {ClientMessage[]} unanswered */
  #resume(unanswered) {
    const layout = this.#layout;
    if (!layout || !this.#welcome) return;
    const { mirror, moves } = layout.board;
    moves.settle(Infinity);
    this.#host.seated(this.#welcome, mirror);
    layout.chat.outbox.resume(unanswered.map(({ id }) => id));
    const lastMove = unanswered.findLast(isMove);
    if (lastMove && wasNotPlayed(lastMove, mirror)) layout.toast("Your last move was not played.");
    if (this.#gameBeforeCut > 0) tellOfNewBoard(this.#gameBeforeCut, layout);
    this.#gameBeforeCut = 0;
    const message = "the connection broke before the server answered";
    for (const { id = null } of unanswered.filter((it) => !isMove(it) && it.type !== "chat"))
      showRefusal({ id, code: "not_allowed", message }, layout);
    layout.refresh();
  }

  /** @param {State} state */
  #replace(state) {
    if (!this.#welcome) return;
    const mirror = new Mirror(state, this.#welcome.you, this.#layout?.board.mirror);
    const first = !this.#layout;
    if (mirror.me && this.#layout && !this.#layout.board.mirror.me)
      this.#host.seated(this.#welcome, mirror);
    if (this.#layout) this.#layout.board.replace(mirror);
    else this.#layout = new Layout(this.#room, mirror, this.connection);
    this.#layout.commands.token = this.#welcome.token ?? this.#welcome.watch_token;
    if (this.#layout.chat.catchUp(mirror) && !first) this.#layout.tabs.notify("Chat");
  }

  /**
   * @param {ServerMessage} message
   * @param {Layout} layout
   */
  #dispatch(message, layout) {
    const { board, chat, commands, tabs } = layout;
    const { mirror } = board;
    switch (message.type) {
      case "ack":
        chat.outbox.accepted(message.id);
        return void commands.answers.settle(message.id, null);
      case "error":
        return showRefusal(message, layout);
      case "player":
        return showPlayer(message, layout);
      case "left":
        if (message.id !== this.#removed) chat.happened(mirror, message.id, "left the room");
        return mirror.apply(message);
      case "removed":
        this.#removed = message.id;
        return announce(layout, message.by, `removed ${message.name}`);
      case "abandoned":
        return announce(layout, message.by, "abandoned the game");
      case "spectator_list":
        return commands.fillPeople(message, mirror);
      case "chat":
        if (message.by !== mirror.you) layout.sounds.play("chat");
        if (message.by === SERVER) layout.toast(message.text);
        // Behind its tab, the chat's own live region is silent.
        else if (!chat.element.offsetParent)
          layout.narrator.say(`${message.name}: ${message.text}`);
        return void (chat.said(message, mirror) && tabs.notify("Chat"));
      case "chat_removed":
        return chat.removeLines(message.by);
      case "map":
        commands.answers.settle(message.id, null);
        return commands.takeMap(message);
      case "edge":
        return board.showEdge(message);
      case "race":
        return showRace(message, layout);
      case "point":
        layout.sounds.play("point");
        setTimeout(() => layout.refresh(), POINT_MS);
        return mirror.apply(message);
      case "notice":
        return showNotice(message, layout);
      case "standings":
        if (endsEvening(message, mirror.state)) layout.covers.recallPodium();
        return mirror.apply(message);
      case "hint":
        return board.showHint(message);
      case "why":
        return board.why.show(message);
      case "hinted":
        return chat.happened(mirror, message.by, "took a hint");
      case "summary":
        mirror.apply(message);
        // Now, since the next game's `state` may arrive before the next frame.
        return layout.showResult();
      default:
        return mirror.apply(message);
    }
  }
}

/**
 * In the chat, and over it too, since on a phone the chat may be closed.
 * @param {Layout} layout
 * @param {number} by
 * @param {string} deed
 */
function announce(layout, by, deed) {
  const { mirror } = layout.board;
  layout.chat.happened(mirror, by, deed);
  if (by !== mirror.you) layout.toast(`${mirror.nameOf(by)} ${deed}.`);
}

/**
 * @param {Notice} notice
 * @param {Layout} layout
 */
function showNotice(notice, layout) {
  const { mirror } = layout.board;
  const isKnown = notice.again && mirror.told[notice.what];
  mirror.apply({ ...notice, type: "notice" });
  if (isKnown) return;
  layout.chat.note(notice.message);
  layout.toast(notice.message);
}

/**
 * @param {number} game that was on the board before a cut
 * @param {Layout} layout
 */
function tellOfNewBoard(game, layout) {
  const { state } = layout.board.mirror;
  if (state.game <= game) return;
  const fate = (state.previous_game ?? 0) >= game ? "is over" : "was abandoned";
  const news = `The game that you saw last ${fate}. This is a new board.`;
  layout.chat.note(news);
  layout.toast(news);
}

/**
 * Standings also come when a seat changes, which is no reason to bring a dismissed podium back.
 * @param {Standings} next
 * @param {State} state
 */
const endsEvening = (next, { podium, standings }) =>
  next.podium && (!podium || JSON.stringify(next.standings) === JSON.stringify(standings));

/**
 * @param {Diff} diff
 * @param {Pos | undefined} click where the move was made, if this page made it
 * @param {Layout} layout
 */
function showDiff(diff, click, layout) {
  const { mirror, intent } = layout.board;
  layout.narrator.tellMove(diff, mirror);
  for (const [id, row, col] of mirror.newHits(diff)) {
    layout.chat.happened(mirror, id, `hit a mine at ${place({ row, col })}`);
    if (id === mirror.you && mirror.mode === "coop") layout.board.showOwnMine({ row, col });
    const survived =
      diff.status === "playing" && (diff.lives !== null || mirror.settings.own_lives);
    if (survived && id !== mirror.you) layout.toast(`${mirror.nameOf(id)} hit a mine.`);
  }
  const apply = () => mirror.apply({ ...diff, type: "diff" }, click);
  if (mirror.me && diff.by !== mirror.you)
    intent.othersChanges.note(mirror.grid, diff.cells, apply);
  else apply();
}

/**
 * @param {Refusal} refusal
 * @param {Layout} layout
 */
function showRefusal({ id, code, message }, layout) {
  layout.chat.refused(id);
  if (layout.commands.answers.settle(id, message) || SELF_EVIDENT.includes(code)) return;
  layout.toast(sentence(message));
}

/**
 * @param {Player} player
 * @param {Layout} layout
 */
function showPlayer(player, layout) {
  const { mirror } = layout.board;
  const before = mirror.player(player.id);
  const changes = before ? CHANGES.filter(({ key }) => before[key] !== player[key]) : [];
  mirror.apply({ ...player, type: "player" });
  if (!before) layout.chat.happened(mirror, player.id, "joined");
  for (const { key, deeds } of changes) {
    const which = Number(player[key]);
    if (deeds[which]) layout.chat.happened(mirror, player.id, deeds[which]);
  }
}

/**
 * @param {Race} race
 * @param {Layout} layout
 */
function showRace(race, { board: { mirror }, chat }) {
  for (const { id, seconds, out } of race.racers) {
    const before = mirror.racer(id);
    if (typeof seconds === "number" && before?.seconds !== seconds)
      chat.happened(mirror, id, `finished in ${duration(seconds)}`);
    if (out && !before?.out) chat.happened(mirror, id, "is out");
  }
  mirror.apply({ ...race, type: "race" });
}
