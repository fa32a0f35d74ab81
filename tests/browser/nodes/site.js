// Three nodes behind nginx, from the files in deploy/nodes, on a PostgreSQL of their own. Only
// addresses and paths differ from what is shipped.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseEnv } from "node:util";
import { ROOT, TARGET } from "../support/server.js";

/** @import { ChildProcess } from "node:child_process" */

const POSTGRES = "/usr/lib/postgresql";
/** PostgreSQL does not run as root. */
const USER = process.getuid?.() === 0 ? 65_534 : undefined;

export class Site {
  folder = mkdtempSync(path.join(tmpdir(), "cosweep-"));
  /** Linux has all of 127/8 on loopback, so each machine has an address of its own. */
  #network = `127.${2 + (process.pid % 250)}.0`;
  url = `https://${this.#network}.10:8443`;
  certificate = path.join(this.folder, "fullchain.pem");
  /** @type {Map<number, ChildProcess>} by the last part of their addresses */
  #processes = new Map();

  async start() {
    if (USER) chownSync(this.folder, USER, USER);
    this.#postgres(
      "initdb",
      "--no-sync",
      "--encoding=UTF8",
      "--no-locale",
      "--auth=trust",
      "--username=cosweep",
    );
    this.#postgres("pg_ctl", "start", "--log=postgres.log", "-o", `-h ${this.#network}.20 -k ''`);
    this.#postgres("createdb", "cosweep");
    this.#install("config.toml", (text) => text.replace(`"${this.#network}.10"`, '"127.0.0.1"'));
    await Promise.all([1, 2, 3].map((node) => this.startNode(node)));
    this.#startNginx();
    return this;
  }

  /** @param {number} node */
  async startNode(node) {
    const env = {
      ...parseEnv(this.#shipped("node.env").replace(".1:", `.${node}:`)),
      RUST_LOG: "error",
    };
    const program = path.join(TARGET, "debug/cosweep-server");
    const child = spawn(program, { cwd: this.folder, env, stdio: ["ignore", "pipe", "inherit"] });
    this.#processes.set(node, child);
    await once(child.stdout, "data");
  }

  /**
   * @param {number} machine
   * @param {NodeJS.Signals} signal
   */
  async stop(machine, signal) {
    const child = this.#processes.get(machine);
    this.#processes.delete(machine);
    if (child?.kill(signal)) await once(child, "exit");
  }

  /** @param {string} room */
  ownerOf(room) {
    const sql = `SELECT address FROM nodes JOIN leases ON id = node WHERE room = '${room}'`;
    return Number(/(\d+):7529/.exec(this.#postgres("psql", "-Atc", sql))?.[1]);
  }

  async remove() {
    for (const machine of [...this.#processes.keys()]) await this.stop(machine, "SIGKILL");
    this.#postgres("pg_ctl", "stop", "--mode=immediate");
    rmSync(this.folder, { recursive: true });
  }

  #startNginx() {
    const key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=cosweep";
    const names = `-addext subjectAltName=IP:${this.#network}.10 -addext basicConstraints=CA:FALSE`;
    const files = "-keyout privkey.pem -out fullchain.pem";
    execFileSync("openssl", `${key} ${names} ${files}`.split(" "), {
      cwd: this.folder,
      stdio: "pipe",
    });
    const temporary = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"].map(
      (it) => `${it}_temp_path temp;`,
    );
    this.#install("nginx.conf", (text) => {
      const site = text.replace("listen 443", `listen ${this.#network}.10:8443`);
      return `daemon off; master_process off; pid nginx.pid; events {}
        http { access_log off; ${temporary.join(" ")} ${site} }`;
    });
    const flags = ["-p", this.folder, "-c", "nginx.conf", "-e", "nginx.log"];
    this.#processes.set(10, spawn("/usr/sbin/nginx", flags, { stdio: "inherit" }));
  }

  /** @param {string} name */
  #shipped(name) {
    return readFileSync(path.join(ROOT, "deploy/nodes", name), "utf8")
      .replaceAll("10.0.0", this.#network)
      .replaceAll("https://games.example.org", this.url)
      .replaceAll("/etc/cosweep", this.folder);
  }

  /**
   * @param {string} name
   * @param {(text: string) => string} adapt
   */
  #install(name, adapt) {
    writeFileSync(path.join(this.folder, name), adapt(this.#shipped(name)));
  }

  /**
   * @param {string} program
   * @param {...string} args
   */
  #postgres(program, ...args) {
    const file = path.join(POSTGRES, readdirSync(POSTGRES).sort().at(-1) ?? "", "bin", program);
    const env = { PGDATA: "data", PGHOST: `${this.#network}.20`, PGUSER: "cosweep" };
    return execFileSync(file, args, { cwd: this.folder, env, uid: USER, encoding: "utf8" });
  }
}
