// The copy of a profile that outlasts Safari's clearing of what scripts have stored.

import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./support/fixtures.js";

const NEW_KEY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=cosweep";

test("over https a profile comes back from its cookie, which opens nothing by itself", async ({
  server,
  visitor,
}) => {
  await server.stop("SIGKILL");
  const files = "-keyout key.pem -out certificate.pem";
  execFileSync("openssl", `${NEW_KEY} ${files}`.split(" "), { cwd: server.folder, stdio: "pipe" });
  const tls = 'tls = { certificate = "certificate.pem", key = "key.pem" }';
  appendFileSync(path.join(server.folder, "config.toml"), tls);
  await server.start();
  const lobby = server.url.replace("http", "https");
  const ada = await visitor({ ignoreHTTPSErrors: true });
  const context = ada.page.context();
  await ada.page.goto(lobby);
  await ada.button("Play alone").click();
  await expect(ada.board).toBeFocused();
  await expect.poll(() => context.cookies()).toMatchObject([{ secure: true, sameSite: "Lax" }]);

  await ada.page.evaluate(() => localStorage.clear());
  await ada.page.goto(lobby);
  const statuses = await ada.page.evaluate(async () => {
    const headers = { Authorization: `Bearer ${"a".repeat(32)}; Domain=example.org` };
    const answers = [
      await fetch("api/me"),
      await fetch("api/me/cookie?site=x", { method: "PUT" }),
      await fetch("api/me/cookie?site=x", { method: "PUT", headers }),
    ];
    return answers.map(({ status }) => status);
  });
  expect(statuses).toEqual([401, 401, 400]);
  await ada.button("Your records").click();
  await ada.button("Forget me").click();
  await Promise.all([
    ada.page.waitForEvent("load"),
    ada.dialog.last().getByRole("button", { name: "Forget me" }).click(),
  ]);
  expect(await context.cookies()).toEqual([]);
});
