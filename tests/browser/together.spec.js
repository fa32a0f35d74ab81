import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { expect, OPENED, PHONE, SMALL, test } from "./support/fixtures.js";
import { intercept } from "./support/network.js";
import { TARGET } from "./support/server.js";

test("a desktop, a phone and a terminal finish a game across a crash while a page watches", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const desktop = await (await visitor()).enter(link, "ada");
  const phone = await (await visitor(PHONE)).enter(link, "grace");
  const watcher = await (await visitor()).enter(link, "wendy", "Watch");
  const pages = [desktop, phone, watcher];
  const terminal = spawn(
    path.join(TARGET, "debug/cosweep"),
    ["join", link, "--name", "tim", "--plain"],
    {
      env: { HOME: server.folder },
      stdio: ["pipe", "pipe", "ignore"],
    },
  );
  let printed = "";
  terminal.stdout.on("data", (text) => (printed += text));
  const exited = once(terminal, "exit");
  try {
    await desktop.click(3, 3);
    await expect.poll(() => printed).toContain(OPENED.join("\n"));
    terminal.stdin.write("reveal 0 0\n");
    await phone.tap(1, 0);
    const beforeCrash = ["1E1B1EE", "1E1B1EE", "111B111", "BBBBBBB"];
    for (const page of pages) await page.sees(beforeCrash);

    await server.stop("SIGKILL");
    for (const page of pages) await expect(page.banner).toBeVisible();
    await server.start();
    for (const page of pages) await expect(page.banner).toBeHidden();
    await expect(watcher.players).toContainText([/ada/, /grace/, /tim/, /bob.*away/]);
    await expect(watcher.players.filter({ hasText: "away" })).toHaveCount(1);
    for (const page of pages) await page.sees(beforeCrash);

    await desktop.click(0, 1);
    await phone.tap(0, 5);
    terminal.stdin.write("reveal 0 6\nreveal 1 6\n");
    const cleared = ["111B111", "1M1B1M1", "111B111", "BBBBBBB"];
    for (const page of pages) {
      await expect(page.notice).toHaveText("Game won: the board is clear!");
      await page.sees(cleared);
    }
    const shares = [/tim.*3$/, /ada.*2$/, /grace.*2$/, /bob.*0$/];
    await expect(watcher.result.locator("tbody tr")).toHaveText(shares);
    await expect.poll(() => printed).toContain(cleared.join("\n"));
    terminal.stdin.end();
    expect(await exited).toEqual([0, null]);
  } finally {
    terminal.kill();
  }
});

test("a page rides through a deploy, and a click made meanwhile is not played later", async ({
  server,
  link,
  friend,
  visitor,
}) => {
  await friend(SMALL, { password: "sesame" });
  const ada = await visitor();
  await ada.page.goto(link);
  await ada.page.getByLabel("Name").fill("ada");
  await ada.page.getByLabel("Password").fill("sesame");
  await ada.press("Enter");
  await ada.click(3, 3);
  await ada.sees(OPENED);

  await server.stop("SIGTERM");
  await expect(ada.banner).toBeVisible();
  await ada.click(1, 1);
  await server.start();
  await expect(ada.banner).toBeHidden();
  await ada.sees(OPENED);
  await expect(ada.players).toHaveText([/ada.*you.*1$/, /bob/]);
});

test("a connection that has gone silent is replaced", async ({ link, friend, visitor }) => {
  await friend(SMALL);
  const ada = await visitor();
  const network = await intercept(ada.page);
  await ada.page.clock.install();
  await ada.enter(link, "ada");
  network.hold();
  await expect(async () => {
    await ada.page.clock.fastForward(30_000);
    await expect(ada.banner).toBeVisible({ timeout: 200 });
  }).toPass();
  network.deliver();
  await expect(ada.banner).toBeHidden();
  expect(network.sockets()).toBeGreaterThan(1);
  await expect(ada.players).toHaveCount(2);
});
