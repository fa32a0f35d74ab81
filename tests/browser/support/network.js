// A place between a page and the server, where a test can listen in or hold messages back.

/** @import { Page } from "@playwright/test" */
/** @import { ClientMessage } from "../../../client/web/protocol.js" */

/** @param {Page} page before it opens the link */
export async function intercept(page) {
  /** @type {ClientMessage[]} */
  const sent = [];
  /** @type {(() => void)[] | null} */
  let held = null;
  let sockets = 0;
  await page.routeWebSocket(/\/ws\//, (route) => {
    sockets++;
    const server = route.connectToServer();
    route.onMessage((text) => {
      sent.push(JSON.parse(String(text)));
      if (held) held.push(() => server.send(text));
      else server.send(text);
    });
  });
  return {
    sent,
    sockets: () => sockets,
    /** A click that is sent only to be counted has no `id`. */
    moves: () => sent.filter(({ type, id }) => id && ["reveal", "chord", "flag"].includes(type)),
    /** From now on, the page's messages do not reach the server. */
    hold: () => void (held ??= []),
    deliver() {
      held?.forEach((send) => send());
      held = null;
    },
  };
}
