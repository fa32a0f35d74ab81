import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "./support/fixtures.js";
import { ROOT, TARGET } from "./support/server.js";

const BOT = path.join(ROOT, "examples/bot.py");

test("the Python bot makes a room and clears its no-guess board", async ({ server, friend }) => {
  const python = path.join(TARGET, "python/bin/python");
  const link = `ws://127.0.0.1:${server.port}/ws/den`;
  const { stdout } = await promisify(execFile)(python, [BOT, link], { env: {}, timeout: 240_000 });
  expect(stdout).toBe("won\n");
  const { status, revealed } = await (await friend(undefined, { role: "spectator" })).state();
  expect({ status, revealed }).toEqual({ status: "won", revealed: 16 * 16 - 40 });
});
