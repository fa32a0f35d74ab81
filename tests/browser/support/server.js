// The real server, as a process of its own with a data directory of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

/** @import { ChildProcess } from "node:child_process" */

export const ROOT = path.join(import.meta.dirname, "../../..");
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const ADMIN_TOKEN = "0123456789abcdef-admin";

export class Server {
  folder = mkdtempSync(path.join(tmpdir(), "cosweep-"));
  port = 0;
  /** @type {ChildProcess | null} */
  #process = null;

  /** @param {string} config the text of its config.toml */
  constructor(config = "") {
    writeFileSync(path.join(this.folder, "config.toml"), config);
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Started again, it has the same port and the same rooms. */
  async start() {
    const flags = ["--bind", `127.0.0.1:${this.port}`, "--data-dir", "data"];
    const child = spawn(path.join(TARGET, "debug/cosweep-server"), flags, {
      cwd: this.folder,
      env: { RUST_LOG: "warn", COSWEEP_ADMIN_TOKEN: ADMIN_TOKEN },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = child;
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      this.port = Number(/^listening on .*:(\d+)$/.exec(line)?.[1]);
      if (this.port) return this;
    }
    throw new Error("the server ended before it listened");
  }

  /**
   * @param {string} route
   * @param {object} action
   */
  admin(route, action) {
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Type": "application/json" };
    return fetch(`${this.url}/api/admin/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(action),
    });
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    const child = this.#process;
    this.#process = null;
    if (child?.kill(signal)) await once(child, "exit");
  }

  async remove() {
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}
