import { LAN_HOST } from "./support/chromium.js";
import { expect, OPENED, SMALL, test } from "./support/fixtures.js";
import { PREFIX, proxyWithPrefix } from "./support/prefix-proxy.js";

test("everything works on plain http under a proxy's prefix, and asks no other host", async ({
  server,
  friend,
  visitor,
}) => {
  await friend(SMALL);
  const root = `http://${LAN_HOST}:${await proxyWithPrefix(server.port)}${PREFIX}/`;
  const ada = await visitor();
  /** @type {string[]} */
  const strays = [];
  ada.page.on("request", (it) => it.url().startsWith(root) || strays.push(it.url()));
  await ada.page.goto(root);
  expect(await ada.page.evaluate(() => isSecureContext)).toBe(false);
  await ada.page.getByRole("link", { name: "Play" }).click();
  await ada.page.getByLabel("Name").fill("ada");
  await ada.press("Enter");
  await ada.click(3, 3);
  await ada.sees(OPENED);

  await ada.press("c", "t", "ControlOrMeta+v", "Enter");
  await expect(ada.log).toContainText(`ada ${root}r/den`);
  await ada.click(1, 1);
  await ada.button("Replay").click();
  await expect(ada.dialog).toContainText("2 / 2");
  await ada.page.goto(`${root}r/DEN/`);
  await expect(ada.result).toBeVisible();
  expect(strays).toEqual([]);
});

test("names and chat stay text", async ({ link, friend, visitor }) => {
  const [name, text] = ["<img src=x onerror=alert(1)>", "<script>alert(1)</script> &amp; <b>hi"];
  const bob = await friend(SMALL, { name });
  bob.send({ type: "chat", text });
  await bob.next("chat");
  const ada = await (await visitor()).enter(link, "ada");
  bob.reveal(1, 1);
  await expect(ada.log).toContainText(`${name} ${text}`);
  await expect(ada.players.first()).toContainText(name);
  await expect(ada.result).toContainText(`${name} hit a mine`);
  await expect(ada.page.locator("aside img, aside script, .status-line img")).toHaveCount(0);
});

test("the browser enforces the page's content policy", async ({ server, page }) => {
  const response = await page.goto(server.url);
  expect(response?.headers()["content-security-policy"]).toMatch(
    /^default-src 'none';(?!.*unsafe)/,
  );
  await expect(page.evaluate(() => (document.body.innerHTML = "<b>hi</b>"))).rejects.toThrow(
    /TrustedHTML/,
  );
  await expect(page.addStyleTag({ content: "body { color: red }" })).rejects.toThrow();
});

test("files are cached for good under a version that the uncached page names", async ({
  link,
  request,
}) => {
  const page = await request.get(link);
  expect(page.headers()).toMatchObject({
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
  });
  const script = new URL(/src="(.*?)"/.exec(await page.text())?.[1] ?? "", link).href;
  expect((await request.get(script)).headers()).toMatchObject({
    "cache-control": expect.stringContaining("immutable"),
    "content-type": "text/javascript; charset=utf-8",
  });
  const stale = script.replace(/assets\/\w+/, "assets/0123456789ab");
  expect((await request.get(stale)).status()).toBe(404);
});
