// All rooms, and what each message from a client does.

import { Room } from "./room.js";

/** @import { Settings } from "./game.js" */
/** @import { Publisher, Seat } from "./room.js" */
/** @typedef {{ roomName: string, room: Room | null, seat: Seat | null }} Client */
/** @typedef {import("bun").ServerWebSocket<Client>} Socket */
/** @typedef {{ type: "join", id?: number, name: string, role?: string, create?: Settings }} Join */
/**
 * @typedef {object} Move
 * @property {"reveal" | "flag"} type
 * @property {number} [id]
 * @property {number} [game]
 * @property {number} row
 * @property {number} col
 * @property {boolean} [on]
 */
/** @typedef {Join | Move | { type: "new_game" | "sync", id?: number }} Message */

const MAX_SIDE = 256;

export class Hub {
  /** @type {Map<string, Room>} */
  rooms = new Map();
  /** @type {Set<Room>} Those that owe their spectators a merged diff. */
  owing = new Set();

  /**
   * @param {Publisher} publisher
   * @param {number} mergeMs 0 gives spectators each diff at once
   */
  constructor(publisher, mergeMs) {
    this.publisher = publisher;
    this.merging = mergeMs > 0;
    if (this.merging) setInterval(() => this.publishMerged(), mergeMs);
  }

  publishMerged() {
    for (const room of this.owing) room.publishMerged();
    this.owing.clear();
  }

  /**
   * @param {Socket} socket
   * @param {string} text
   */
  receive(socket, text) {
    const message = parse(text);
    const { room, seat } = socket.data;
    if (!room && message?.type === "join") return this.join(socket, message);
    if (!room || !message) return refuse(socket, "bad_message", message?.id);
    switch (message.type) {
      case "reveal":
      case "flag":
        if (!seat) return refuse(socket, "not_allowed", message.id);
        return this.move(socket, room, seat, message);
      case "new_game":
        if (seat && (room.game.status === "won" || seat === room.seats[0])) return room.rematch();
        return refuse(socket, "not_allowed", message.id);
      case "sync":
        return void socket.send(room.state());
      default:
        return refuse(socket, "bad_message", message.id);
    }
  }

  /**
   * @param {Socket} socket
   * @param {Join} join
   */
  join(socket, { id, name, role, create }) {
    const client = socket.data;
    let room = this.rooms.get(client.roomName);
    if (!room) {
      if (!create) return refuse(socket, "no_such_room", id);
      if (!isPlayable(create)) return refuse(socket, "bad_settings", id);
      room = new Room(client.roomName, create, this.publisher, this.merging);
      this.rooms.set(client.roomName, room);
    }
    const you = room.nextId++;
    client.room = room;
    if (role === "spectator") {
      room.spectators++;
    } else {
      client.seat = { id: you, name: String(name), score: 0, token: crypto.randomUUID() };
      room.seats.push(client.seat);
    }
    room.publishMerged();
    const token = client.seat?.token ?? null;
    socket.send(
      JSON.stringify({ type: "welcome", protocol: 1, room: client.roomName, you, token }),
    );
    socket.send(room.state());
    socket.subscribe(client.seat ? room.playerTopic : room.spectatorTopic);
  }

  /** @param {Client} client */
  leave({ roomName, room, seat }) {
    if (!room) return;
    if (seat) room.seats.splice(room.seats.indexOf(seat), 1);
    else room.spectators--;
    if (room.seats.length + room.spectators === 0) this.rooms.delete(roomName);
  }

  /**
   * @param {Socket} socket
   * @param {Room} room
   * @param {Seat} seat
   * @param {Move} move
   */
  move(socket, room, seat, { type, id, game: number, row, col, on }) {
    const { game } = room;
    if (number !== undefined && number !== room.gameNumber) return refuse(socket, "stale_game", id);
    if (game.status === "won") return refuse(socket, "game_over", id);
    if (!within(row, game.rows) || !within(col, game.cols)) {
      return refuse(socket, "out_of_bounds", id);
    }
    const cell = row * game.cols + col;
    const changed = type === "reveal" ? game.reveal(cell, seat) : game.flag(cell, on === true);
    if (changed.length === 0) return void socket.send(JSON.stringify({ type: "ack", id }));
    room.publishMove(seat, id, changed);
    if (room.unmerged.length > 0) this.owing.add(room);
  }
}

/**
 * @param {string} text
 * @returns {Message | null}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {Socket} socket
 * @param {string} code
 * @param {number | undefined} id
 */
function refuse(socket, code, id) {
  socket.send(JSON.stringify({ type: "error", code, message: code.replaceAll("_", " "), id }));
}

/**
 * @param {number} value
 * @param {number} limit
 */
function within(value, limit) {
  return Number.isInteger(value) && value >= 0 && value < limit;
}

/** @param {Settings} settings */
function isPlayable({ rows, cols, layout }) {
  return (
    within(rows - 1, MAX_SIDE) &&
    within(cols - 1, MAX_SIDE) &&
    Array.isArray(layout) &&
    layout.every((mine) => Array.isArray(mine) && within(mine[0], rows) && within(mine[1], cols))
  );
}
