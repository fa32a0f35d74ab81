import { expect, SMALL, test } from "./support/fixtures.js";
import { PREFIX, proxyWithPrefix } from "./support/prefix-proxy.js";

for (const prefixed of [false, true]) {
  test(`every address leads somewhere${prefixed ? ", under a prefix" : ""}`, async ({
    server,
    friend,
    visitor,
  }) => {
    await friend(SMALL);
    const root = prefixed
      ? `http://127.0.0.1:${await proxyWithPrefix(server.port)}${PREFIX}`
      : server.url;
    const { page } = await visitor();
    for (const path of ["/r", "/r/", "/index.html"]) {
      await page.goto(root + path);
      await expect(page.getByRole("button", { name: "Play alone" })).toBeVisible();
      expect(page.url()).toBe(`${root}/`);
    }
    for (const path of ["/R/den", "/r/den/x", "/r/den/x/y/", "/den", "/Den/"]) {
      await page.goto(root + path);
      await expect(page.getByText("bob is in.")).toBeVisible();
      expect(page.url()).toBe(`${root}/r/den`);
    }
    for (const path of ["/r/den.", "/r/den)", "/r/den%20", "/r/(den)", "/r/den…", "/den."]) {
      await page.goto(root + path);
      await expect(page.getByRole("alert")).toHaveText("Did you mean the room den?");
    }
    await page.getByRole("button", { name: "Go there" }).click();
    await expect(page).toHaveURL(`${root}/r/den`);
    for (const path of ["/r/café", "/r/%", "/r/%FF", `/r/${"a".repeat(33)}`, "/a/b/c"]) {
      await page.goto(root + path);
      await expect(page.getByRole("heading")).toHaveText("This link is not right");
      await expect(page.getByRole("button")).toHaveCount(0);
    }
    await page.getByRole("link", { name: "To the lobby" }).click();
    await expect(page).toHaveURL(`${root}/`);
  });
}

test("a program gets a plain 404, and is told whether a room is there", async ({
  server,
  friend,
  request,
}) => {
  for (const path of ["/favicon.ico", "/api/nothing", "/api/rooms/den", "/api/rooms/a.b"]) {
    const response = await request.get(server.url + path);
    expect([response.status(), await response.text()]).toEqual([404, expect.stringMatching(/^no/)]);
  }
  await friend(SMALL, { password: "sesame", unlisted: true });
  expect(await (await request.get(`${server.url}/api/rooms/DEN`)).json()).toEqual({ locked: true });
});
