// The daily board says what a press would spend, before it does.

import { expect, SMALL, test } from "./support/fixtures.js";
import { Friend } from "./support/friend.js";
import { scoutDaily } from "./support/solving.js";

/** @import { Visitor } from "./support/visitor.js" */

const RANKED = "Ranked: this is your one attempt that counts.";

/** @param {Visitor} visitor */
const beginner = ({ page }) => page.getByRole("button", { name: /^Beginner/ });

/**
 * @param {Visitor} ada
 * @param {string} lobby
 */
async function openDaily(ada, lobby) {
  await ada.page.goto(lobby);
  await beginner(ada).click();
  await ada.page.getByLabel("Name in the ranking").fill("ada");
  await ada.press("Enter");
  await expect(ada.page.getByText(RANKED)).toBeVisible();
}

test("a ranked attempt is spent only when its board shows, and given up only when asked", async ({
  server,
  visitor,
}) => {
  const ada = await visitor({ timezoneId: "Asia/Tokyo" });
  await openDaily(ada, server.url);
  const card = ada.page.locator(".start-card");
  await expect(card).toContainText(/Daily board, \w+ \d+.*The day turns to\w+ at 9:00.AM/);
  // From within the page, since a busy machine would miss the countdown.
  await ada.page.getByRole("timer", { includeHidden: true }).evaluate((timer) => {
    const observer = new MutationObserver(() => {
      if (timer.hasAttribute("hidden")) return;
      observer.disconnect();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "F2", bubbles: true }));
      document.body.dataset.dealt = "yes";
    });
    observer.observe(timer, { attributes: true });
  });
  await ada.button("Start").click();
  await expect(ada.page.locator("body")).toHaveAttribute("data-dealt");
  await expect(ada.page.getByText(RANKED)).toBeVisible();

  await ada.button("Start").click();
  await expect(ada.notice).not.toContainText("ready");
  await ada.press("F2");
  await expect(ada.dialog).toContainText("no place in today's ranking");
  await ada.button("Abandon").click();
  await expect(card).toContainText("Practice");
  await ada.press("q");
  await expect(beginner(ada)).toContainText("No place today");
  await expect(ada.page.getByText("Back to")).toBeHidden();
});

test("a card of yesterday starts nothing, and the lobby follows the day", async ({
  server,
  visitor,
}) => {
  const ada = await visitor();
  let lie = { date: "2020-02-03", ends_in_s: 1, streak: 4 };
  await ada.page.route("**/api/daily", async (route) => {
    const json = { ...(await (await route.fetch()).json()), ...lie };
    await route.fulfill({ json });
  });
  await ada.page.goto(server.url);
  const lobbyCard = ada.page.getByRole("region", { name: "Daily board" });
  await expect(lobbyCard).toContainText(/February 3.*your streak of 4 days breaks/);
  lie = { ...lie, date: "2020-02-04", ends_in_s: 999 };
  await expect(lobbyCard).toContainText("February 4");

  await openDaily(ada, server.url);
  await ada.page.unroute("**/api/daily");
  await ada.button("Start").click();
  await expect(ada.toast).toContainText("The day has turned");
  await expect(ada.page.locator(".start-card")).not.toContainText("February 4");
  await expect(ada.page.getByText(RANKED)).toBeVisible();
});

test("a line that cannot be shared is copied with a link, and a daily room is private", async ({
  server,
  visitor,
}) => {
  await scoutDaily(server);
  const ada = await visitor({ permissions: ["clipboard-read"] });
  await ada.page.goto(`${server.url}/r/scout`);
  await expect(ada.page.getByRole("heading")).toHaveText("Someone else's daily board");

  await ada.page.addInitScript(
    ([key, secret]) => {
      localStorage.setItem(key, secret);
      navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
    },
    [`${server.url}/ profile`, `"${"s".repeat(32)}"`],
  );
  await ada.page.goto(server.url);
  await ada.button("Rankings").click();
  await ada.button("Share").click();
  await expect(ada.button("Copied")).toBeVisible();
  const copied = await ada.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(RegExp(`beginner.* ${server.url}/$`, "i"));
});

test("a carried profile that has no name is asked for one", async ({ server, visitor }) => {
  const profile = "p".repeat(32);
  await Friend.join(server, "den", { name: "Player", create: SMALL, profile });
  const ada = await visitor();
  await ada.page.goto(`${server.url}/#profile=${profile}`);
  await Promise.all([ada.page.waitForEvent("load"), ada.button("Use it").click()]);
  await beginner(ada).click();
  await expect(ada.page.getByLabel("Name in the ranking")).toBeFocused();
});
