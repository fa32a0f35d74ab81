// Opens a part of the page that the first load leaves out.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** A second press while a part is on its way would open it twice. */
let loading = false;

/**
 * @template Part
 * @param {Promise<Part>} part from `import()`
 * @param {(part: Part) => unknown} open
 */
export async function openLater(part, open) {
  const arrival = part.catch(() => null);
  if (loading) return;
  loading = true;
  const loaded = await arrival;
  loading = false;
  if (loaded) return void open(loaded);
  const advice = "Check the network and try again. If that does not help, reload the page.";
  openDialog("Not loaded", h("p", { role: "alert" }, advice));
}
