// The entry point: the address decides between the lobby and a room.

import { openBare } from "./bare/open.js";
import { showLobby } from "./lobby/lobby.js";
import { restoreProfile } from "./net/profile.js";
import { currentPath, currentRoom, intendedRoom } from "./net/routes.js";
import { enterRoom } from "./room/join/enter-room.js";
import { showBadLink } from "./room/join/notices.js";
import { ignoreStrayPresses } from "./ui/stray-presses.js";

ignoreStrayPresses();
restoreProfile();
const [path, room] = [currentPath(), currentRoom()];
const query = new URLSearchParams(location.search);
if (room && query.has("bare")) void openBare(room, query.has("invite"));
else if (room) void enterRoom(room);
else if (path) showBadLink(intendedRoom());
else showLobby();

// A page that comes back from the history cache has lost its socket and given up its seat.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
// To the browser, the lobby and a room that was made there are one document.
addEventListener("popstate", () => currentPath() === path || location.reload());
