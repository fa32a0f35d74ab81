// The public race, from the lobby's button to the race after it.

import { expect, PHONE, test } from "./support/fixtures.js";

test("two presses lead a stranger into a race with bots, and one more into the next", async ({
  server,
  visitor,
}) => {
  const ada = await visitor(PHONE);
  await ada.page.goto(server.url);
  await ada.button("Race now").tap();
  await ada.button("Race").tap();
  await expect(ada.board).toBeFocused();
  const first = ada.page.url();
  // On a busy machine the race may have begun by itself.
  await ada.press("s");
  await expect(ada.page.locator(".players")).toContainText(/Guest.*bot.*bot.*bot/s);

  // Too late for this race, which is the quickest way to be done with it.
  const eve = await (await visitor()).enter(first, "eve");
  await expect(eve.notice).toHaveText("This race began without you.");
  await eve.button("Next race").click();
  await expect(eve.notice).toContainText("The game starts in");
  expect(eve.page.url()).not.toBe(first);
});

test.describe(() => {
  test.use({ config: "race_now = false" });

  test("a server with no public race has no button for one", async ({ server, visitor }) => {
    const ada = await visitor();
    await ada.page.goto(server.url);
    await expect(ada.page.getByText("No room has anyone in it")).toBeVisible();
    await expect(ada.button("Race now")).toBeHidden();
  });
});
