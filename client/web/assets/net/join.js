// One attempt to enter a room.

import { profileSecret } from "./profile.js";
import { socketUrl } from "./routes.js";

/** @import { ErrorCode, Join, ServerMessage, Welcome } from "../../protocol.js" */

/**
 * @typedef {{ socket: WebSocket, welcome: Welcome, handshakeMs: number }} Joined
 * @typedef {{ code: ErrorCode | "unreachable", message: string }} Denial
 */

/** The server gives a socket as long to join. */
export const JOIN_TIMEOUT_MS = 10_000;

/** @type {Denial} */
const UNREACHABLE = {
  code: "unreachable",
  message: "the server cannot be reached, or takes no more connections; try again in a moment",
};

let strayJoinUntil = 0;

/** Whether a `join` that this page gave up on may yet arrive, and take the page's own seat. */
export const mayHaveStrayJoin = () => performance.now() < strayJoinUntil;

/**
 * Opens a socket and joins. A `state` follows the `welcome` at once, so listen without delay.
 * @param {string} room
 * @param {Join} join
 * @param {object} [options]
 * @param {AbortSignal} [options.signal]
 * @param {number} [options.openWithinMs]
 * @param {() => void} [options.onSend] called as the `join` goes out
 * @returns {Promise<Joined | Denial>}
 */
export function joinRoom(room, join, { signal, openWithinMs = JOIN_TIMEOUT_MS, onSend } = {}) {
  return new Promise((resolve) => {
    const socket = new WebSocket(socketUrl(room));
    const start = performance.now();
    function giveUp() {
      if (socket.onmessage) strayJoinUntil = performance.now() + JOIN_TIMEOUT_MS;
      settle(UNREACHABLE);
    }
    let timer = setTimeout(giveUp, openWithinMs);
    /** @param {Joined | Denial} outcome */
    function settle(outcome) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      socket.onopen = socket.onmessage = socket.onclose = null;
      if ("code" in outcome) socket.close();
      resolve(outcome);
    }
    signal?.addEventListener("abort", giveUp);
    socket.onclose = giveUp;
    socket.onopen = () => {
      const handshakeMs = performance.now() - start;
      clearTimeout(timer);
      timer = setTimeout(giveUp, JOIN_TIMEOUT_MS);
      onSend?.();
      socket.send(JSON.stringify({ type: "join", ahead: true, profile: profileSecret(), ...join }));
      socket.onmessage = (event) => {
        /** @type {ServerMessage} */
        const message = JSON.parse(event.data);
        if (message.type === "welcome") settle({ socket, welcome: message, handshakeMs });
        if (message.type === "error") settle(message);
      };
    };
  });
}
