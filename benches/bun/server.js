// The peer that the load test measures cosweep-server against: Bun's native WebSocket server and
// its publish/subscribe. It serves coop on a given layout, in memory, and has no limits of rate,
// presence, summaries or replays.
//
//     bun server.js [--merge-ms MS]

import { parseArgs } from "node:util";

import { Hub } from "./hub.js";

const { values } = parseArgs({ options: { "merge-ms": { type: "string", default: "0" } } });

/** @type {import("bun").Server<import("./hub.js").Client>} */
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request, server) {
    const roomName = /^\/ws\/([\w-]{1,32})$/.exec(new URL(request.url).pathname)?.[1].toLowerCase();
    if (roomName && server.upgrade(request, { data: { roomName, room: null, seat: null } })) return;
    return new Response("not found\n", { status: 404 });
  },
  websocket: {
    maxPayloadLength: 256 * 1024,
    message: (socket, text) => hub.receive(socket, text.toString()),
    close: (socket) => hub.leave(socket.data),
  },
});
const hub = new Hub(server, Number(values["merge-ms"]));

console.log(`listening on http://127.0.0.1:${server.port}`);
