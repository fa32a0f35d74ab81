// A place in a room that outlasts its sockets.
//
// A socket that falls silent may be dead or only slow. So it is kept while another is tried, and
// the first to answer wins. Until then, nothing new is sent, and nothing sent counts as lost.

import { Backoff } from "./backoff.js";
import { joinRoom, mayHaveStrayJoin } from "./join.js";

/** @import { ClientMessage, Join, ServerMessage, Welcome } from "../../protocol.js" */
/** @import { Denial, Joined } from "./join.js" */

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage, answers: number) => void} receive each message, every
 *   `welcome` included, with the id of the request that it answers, or 0
 * @property {() => void} dropped no longer online
 * @property {(unanswered: ClientMessage[]) => void} resumed online, and up to date. Of the
 *   requests that a former socket left unanswered, none can take effect from now on.
 * @property {(why: Denial) => void} ended there is no point in trying again
 */

/** A player is told within 3 s. It is longer than the search for a no-guess board. */
const ANSWER_MS = 2_500;
/** After a change of network or a sleep the socket is probably dead, and gets less time. */
const RECHECK_MS = 1_000;
/** A page cannot see the server's pings, so after this much silence it asks for a sign of life. */
const QUIET_MS = 5_000;
/** @type {ClientMessage} */
const PING = { type: "ping" };
/** Besides a `diff`, the messages whose `id` is a request's, and not a player's. */
const ANSWERS = ["ack", "error", "hint", "why", "spectator_list"];
const GOING_AWAY = 1001;
/** Refusals that waiting does not cure. */
const FINAL = ["replaced", "kicked", "no_such_room", "other_room", "wrong_password", "bad_name"];

export class Connection {
  /** Why the server went away, if it said. */
  closeReason = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #handshakeMs = 0;
  /** @type {AbortController | null} while other sockets are being tried */
  #retries = null;
  /** @type {ServerMessage[] | null} what the old socket says once a `join` is on its way */
  #late = null;
  #awaitsState = true;
  /** @type {Map<number, { request: ClientMessage, timer: number }>} by id, oldest first */
  #unanswered = new Map();
  #lastId = 0;
  #you = 0;
  #quietTimer = 0;
  #ended = new AbortController();
  #room;
  #join;
  #listener;

  /**
   * @param {string} room
   * @param {Join} join
   * @param {Listener} listener
   */
  constructor(room, join, listener) {
    this.#room = room;
    // A room that has vanished is not made again behind its players' backs.
    this.#join = { ...join, create: undefined, exclusive: undefined };
    this.#listener = listener;
    const { signal } = this.#ended;
    addEventListener("offline", () => this.#doubt(), { signal });
    addEventListener("online", () => this.check(), { signal });
    addEventListener("visibilitychange", () => document.hidden || this.check(), { signal });
  }

  get online() {
    return !this.#retries && !this.#awaitsState;
  }

  /** Whether this browser had a seat in the room before this page came. */
  get hadSeat() {
    return Boolean(this.#join.other_tokens?.length);
  }

  /** @param {Joined} joined */
  adopt({ socket, welcome, handshakeMs }) {
    this.#closeSocket();
    // These hold the answers to slow requests.
    for (const message of this.#late ?? [])
      if (!isRefusal(message, "replaced")) this.#receive(message);
    this.#socket = socket;
    this.closeReason = "";
    this.#handshakeMs = handshakeMs;
    this.#retries = this.#late = null;
    this.#awaitsState = true;
    socket.onmessage = (event) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(event.data);
      if (this.#late && !isRefusal(message, "kicked")) this.#late.push(message);
      else this.#receive(message);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === GOING_AWAY) this.closeReason = reason;
      this.#lose();
    };
    this.#receive({ ...welcome, type: "welcome" });
  }

  /**
   * Offline, the message is dropped.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.online) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Sends a message that wants an answer. Offline, it is refused as the server would refuse it:
   * what was asked of an old board must not land later.
   * @param {ClientMessage} message
   * @returns {number} the id that the answer will repeat
   */
  ask(message) {
    if (this.online) return this.#request(message, ANSWER_MS);
    const id = ++this.#lastId;
    const why = "not connected, so that was not sent; try again in a moment";
    queueMicrotask(() =>
      this.#listener.receive({ type: "error", code: "not_allowed", message: why, id }, 0),
    );
    return id;
  }

  /** Tests the socket, or tries another at once. */
  check() {
    if (this.#retries) void this.#reconnect();
    else this.#request(PING, RECHECK_MS);
  }

  /**
   * @param {ClientMessage} message
   * @param {number} withinMs
   */
  #request(message, withinMs) {
    const id = ++this.#lastId;
    const request = { ...message, id };
    this.#unanswered.set(id, { request, timer: setTimeout(() => this.#doubt(), withinMs) });
    this.#socket?.send(JSON.stringify(request));
    return id;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (isRefusal(message, "replaced") && mayHaveStrayJoin()) return this.#lose();
    if (message.type === "error" && FINAL.includes(message.code)) return this.#end(message);
    if (message.type === "welcome") this.#remember(message);
    clearTimeout(this.#quietTimer);
    this.#quietTimer = setTimeout(() => this.#request(PING, ANSWER_MS), QUIET_MS);
    const id = answeredId(message, this.#you);
    // Answers come in order, so an earlier one that is missing was dropped with a backlog.
    if (this.#takeUnanswered(id).at(-1)?.type !== PING.type) this.#listener.receive(message, id);

    const rejoined = this.#awaitsState && message.type === "state";
    const recovered = this.#retries && id > 0 && this.#unanswered.size === 0;
    if (this.#late || !(rejoined || recovered)) return;
    this.#retries?.abort();
    this.#retries = null;
    this.#awaitsState = false;
    this.#listener.resumed(this.#takeUnanswered(Infinity).filter(({ type }) => type !== PING.type));
  }

  /** @param {Welcome} welcome of a join, or of a spectator who has taken a seat */
  #remember({ you, token, watch_token }) {
    this.#you = you;
    Object.assign(this.#join, { watch_token, returning: true }, token && { token, role: "player" });
  }

  /** @param {number} lastId */
  #takeUnanswered(lastId) {
    const taken = [...this.#unanswered].filter(([id]) => id <= lastId);
    return taken.map(([id, { request, timer }]) => {
      clearTimeout(timer);
      this.#unanswered.delete(id);
      return request;
    });
  }

  #lose() {
    this.#closeSocket();
    this.#doubt();
  }

  #doubt() {
    if (this.#retries) return;
    this.#request(PING, ANSWER_MS);
    void this.#reconnect();
    this.#listener.dropped();
  }

  /** Runs until the page is online or has ended, or until it is called again. */
  async #reconnect() {
    this.#retries?.abort();
    const { signal } = (this.#retries = new AbortController());
    const backoff = new Backoff(this.#handshakeMs);
    for (;;) {
      await backoff.pause();
      if (signal.aborted) return;
      const onSend = () => (this.#late ??= []);
      const options = { signal, openWithinMs: backoff.timeoutMs, onSend };
      const outcome = await joinRoom(this.#room, this.#join, options);
      if ("socket" in outcome) return this.adopt(outcome);
      if (FINAL.includes(outcome.code)) return this.#end(outcome);
    }
  }

  #closeSocket() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Denial} why */
  #end(why) {
    this.#ended.abort();
    this.#retries?.abort();
    this.#awaitsState = true;
    clearTimeout(this.#quietTimer);
    this.#takeUnanswered(Infinity);
    this.#closeSocket();
    this.#listener.ended(why);
  }
}

/**
 * @param {ServerMessage} message
 * @param {string} code
 */
const isRefusal = (message, code) => message.type === "error" && message.code === code;

/**
 * @param {ServerMessage} message
 * @param {number} you
 * @returns {number} the id of the request that it answers, or 0
 */
function answeredId(message, you) {
  const answers = message.type === "diff" ? message.by === you : ANSWERS.includes(message.type);
  return (answers && "id" in message && message.id) || 0;
}
