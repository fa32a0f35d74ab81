// The system's Chromium: the one that CHROMIUM names, or else the first on PATH.

import { existsSync } from "node:fs";
import path from "node:path";

/** Leads to the loopback address, but as a friend's LAN does: not as a secure context. */
export const LAN_HOST = "lan.test";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)),
);
const executablePath = process.env.CHROMIUM || onPath.find((file) => existsSync(file));
if (!executablePath)
  throw new Error("no Chromium on PATH; install it, or set CHROMIUM to its path");

export const launchOptions = {
  executablePath,
  args: [
    "--disable-background-networking",
    // Every other name fails at once, so that the browser talks to nothing but the test's server.
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ],
};
