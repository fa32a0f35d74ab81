// Makes the README's pictures from real games: docs/browser.png, and the terminal's screen in
// README.md itself. Also the picture of a link in a chat.
// Needs Chromium and tmux. Usage: cargo build && npm run pictures

import { makeBrowserPicture } from "./browser.js";
import { makePreviewPicture } from "./preview.js";
import { makeTerminalPicture } from "./terminal.js";
import { Server } from "../../tests/browser/support/server.js";

await makePreviewPicture();
const server = await new Server().start();
try {
  await makeTerminalPicture(server);
  await makeBrowserPicture(server);
} finally {
  await server.remove();
}
