// Another player, who speaks the protocol directly.

import { once } from "node:events";
import { WebSocket } from "ws";

/** @import { ClientMessage, Join, ServerMessage } from "../../../client/web/protocol.js" */
/** @import { Server } from "./server.js" */

export class Friend {
  /** @type {ServerMessage[]} */
  inbox = [];
  #socket;

  /**
   * @param {Server} server
   * @param {string} room
   * @param {Join} join
   */
  static async join(server, room, join) {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws/${room}`);
    await once(socket, "open");
    const friend = new Friend(socket);
    friend.send({ type: "join", ...join });
    await friend.next("state");
    return friend;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("message", (data) => this.inbox.push(JSON.parse(String(data))));
    // Tests kill the server under it.
    socket.on("error", () => {});
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /**
   * Takes the oldest message of a type out of the inbox, waiting for one if need be.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @returns {Promise<Extract<ServerMessage, { type: Type }>>}
   */
  async next(type) {
    for (;;) {
      const at = this.inbox.findIndex((message) => [type, "error"].includes(message.type));
      const [message] = at < 0 ? [] : this.inbox.splice(at, 1);
      if (message?.type === type) return /** @type {never} */ (message);
      if (message?.type === "error") throw new Error(message.message);
      await once(this.#socket, "message");
    }
  }

  /** @param {number} id with which to wait for an answer, which leaves the inbox as it is otherwise */
  async ping(id) {
    this.send({ type: "ping", id });
    const find = () => this.inbox.findIndex((it) => it.type === "ack" && it.id === id);
    while (find() < 0) await once(this.#socket, "message");
    this.inbox.splice(find(), 1);
  }

  leave() {
    this.#socket.close();
  }

  /** The room as the server has it now. */
  state() {
    this.inbox = this.inbox.filter(({ type }) => type !== "state");
    this.send({ type: "sync" });
    return this.next("state");
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  reveal(row, col) {
    this.send({ type: "reveal", row, col });
  }
}
