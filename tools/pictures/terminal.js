// A coop game in the terminal client, as text.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Friend } from "../../tests/browser/support/friend.js";
import { ROOT, TARGET } from "../../tests/browser/support/server.js";
import { playUntil } from "./play.js";

/** @import { Server } from "../../tests/browser/support/server.js" */

const BOARD = { rows: 12, cols: 22, mines: 40, lives: 3, no_guess: true };
const WINDOW = ["-x", "80", "-y", "19"];
const TIMEOUT_MS = 60_000;
/** The README's first block of plain text. */
const PICTURE = /(?<=```text\n).*?(?=\n```)/s;

/** @param {Server} server */
export async function makeTerminalPicture(server) {
  const env = { PATH: process.env.PATH, HOME: server.folder, LANG: "C.UTF-8" };
  const own = ["-S", path.join(server.folder, "tmux"), "-f", "/dev/null"];
  /** @param {...string} args */
  const tmux = (...args) => execFileSync("tmux", [...own, ...args], { env, encoding: "utf8" });
  /** @param {string} text */
  async function screenWith(text) {
    for (const end = Date.now() + TIMEOUT_MS; Date.now() < end; await sleep(200))
      if (tmux("capture-pane", "-p").includes(text)) return tmux("capture-pane", "-p");
    throw new Error(`no "${text}" on this screen:\n${tmux("capture-pane", "-p")}`);
  }

  const join = [path.join(TARGET, "debug/cosweep"), "join", `${server.url}/r/den`, "--name", "ada"];
  const bob = await Friend.join(server, "den", { name: "bob", create: BOARD });
  tmux("new-session", "-d", ...WINDOW, ...join);
  try {
    await screenWith("bob");
    tmux("send-keys", "Space");
    await bob.next("diff");
    bob.send({ type: "chat", text: "I'll take the top" });
    await playUntil(bob, 0.3, 400);
    tmux("send-keys", "t", "mind that corner", "Enter");
    await screenWith("ada: mind");
    tmux("send-keys", "Escape");
    const screen = (await screenWith("reveal")).trimEnd();
    const readme = path.join(ROOT, "README.md");
    const text = readFileSync(readme, "utf8");
    if (!PICTURE.test(text)) throw new Error("README.md has no ```text block for the picture");
    writeFileSync(
      readme,
      text.replace(PICTURE, () => screen),
    );
  } finally {
    bob.leave();
    tmux("kill-server");
  }
}
