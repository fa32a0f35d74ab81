// A room with no controls and no chat: the game while it is on, and the standings between games.

import { Mirror } from "../game/mirror.js";
import { Connection } from "../net/connection.js";
import { fetchInvitation } from "../net/routes.js";
import { Broadcast } from "../race/broadcast.js";
import { fill, h, setText } from "../ui/dom.js";
import { qrCode } from "../ui/qr-code.js";
import { Interval } from "./interval.js";
import { SharedBoard } from "./shared-board.js";

/** @import { Join, ServerMessage } from "../../protocol.js" */
/** @import { Denial, Joined } from "../net/join.js" */

const TICK_MS = 200;
/** How long an ended game stays in sight before the standings take its place. */
const LAST_LOOK_MS = 8_000;
/** A tunnel can come and go, and the link with it. */
const INVITATION_MS = 30_000;

export class BareScreen {
  /** @type {Mirror | null} */
  #mirror = null;
  #you = 0;
  #race = new Broadcast(false);
  #interval = new Interval();
  #board;
  #countdown = h("p", { class: "countdown", role: "timer", "aria-label": "Countdown" });
  #notice = h("p", { class: "bare-notice", role: "alert" });
  #invitation = h("aside", { class: "bare-invitation", hidden: true });
  #link = "";
  #timers = [setInterval(() => this.#update(), TICK_MS)];
  #frame = 0;
  /** When this screen saw the game end. One that had ended before it came gets no last look. */
  #endedAt = -Infinity;
  #connection;
  #page;

  /**
   * @param {string} room
   * @param {Join} join
   * @param {boolean} invites
   * @param {(why: Denial) => void} ended
   */
  constructor(room, join, invites, ended) {
    this.#connection = new Connection(room, join, {
      receive: (message) => this.#receive(message),
      dropped: () => this.#update(),
      resumed: () => this.#update(),
      ended: (why) => {
        this.#dispose();
        ended(why);
      },
    });
    this.#board = new SharedBoard(this.#connection);
    const views = [this.#race, this.#board, this.#interval].map(({ element }) => element);
    const stage = h("div", { class: "bare-stage" }, ...views, this.#countdown, this.#notice);
    const title = h("h1", { class: "unseen" }, "Minesweeper");
    this.#page = h("main", { class: "bare" }, title, stage, this.#invitation);
    if (!invites) return;
    void this.#invite(room);
    this.#timers.push(setInterval(() => this.#invite(room), INVITATION_MS));
  }

  /** @param {Joined} joined */
  adopt(joined) {
    this.#connection.adopt(joined);
  }

  #dispose() {
    this.#mirror = null;
    this.#timers.forEach(clearInterval);
    for (const view of [this.#race, this.#board, this.#interval]) view.dispose();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const wasOn = this.#mirror?.ended === false;
    if (message.type === "welcome") this.#you = message.you;
    else if (message.type === "state") {
      this.#mirror = new Mirror(message, this.#you, this.#mirror ?? undefined);
      this.#board.replace(this.#mirror);
      this.#interval.noteStart(message.starts_in_ms);
    } else this.#mirror?.apply(message);
    if (wasOn && this.#mirror?.ended) this.#endedAt = performance.now();
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#update();
    });
  }

  #update() {
    const mirror = this.#mirror;
    if (!mirror) return;
    if (!this.#page.isConnected) fill(document.body, this.#page);
    const { state, countdownMs, ended, mode } = mirror;
    const lingers = ended && !state.podium && performance.now() < this.#endedAt + LAST_LOOK_MS;
    const isOn = state.status === "playing" || countdownMs !== null || lingers;
    const shown = !isOn ? this.#interval : mode === "race" ? this.#race : this.#board;
    for (const view of [this.#race, this.#board, this.#interval])
      view.element.hidden = view !== shown;
    shown.update(mirror);
    this.#page.classList.toggle("between", !isOn);
    this.#countdown.hidden = countdownMs === null || state.paused;
    setText(this.#countdown, String(Math.max(1, Math.ceil((countdownMs ?? 0) / 1000))));
    const pause = state.paused ? "Paused" : "";
    setText(this.#notice, this.#connection.online ? pause : "Reconnecting…");
  }

  /** @param {string} room */
  async #invite(room) {
    const invitation = await fetchInvitation(room).catch(() => null);
    if (!invitation || invitation.link === this.#link) return;
    const { link, qr, loopback } = invitation;
    this.#link = link;
    const call = h("b", {}, loopback ? "Only this machine can open the link" : "Scan to play");
    fill(
      this.#invitation,
      qrCode(qr, "QR code of the link"),
      h("p", {}, call, h("span", {}, link)),
    );
    this.#invitation.hidden = false;
  }
}
