// Makes the README's pictures from real games: docs/browser.png, and the terminal's screen in
// README.md itself. Needs Chromium and tmux. Usage: cargo build && npm run pictures

import { makeBrowserPicture } from "./browser.js";
import { makeTerminalPicture } from "./terminal.js";
import { Server } from "../../tests/browser/support/server.js";

const server = await new Server().start();
try {
  await makeTerminalPicture(server);
  await makeBrowserPicture(server);
} finally {
  await server.remove();
}
