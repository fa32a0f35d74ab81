// The stylesheet for watching, which comes with its scripts and not with the first load.

import { h } from "../ui/dom.js";

/** @type {Promise<unknown> | null} */
let loading = null;

/** After a failure, the next call tries again. */
export function loadRaceStyles() {
  return (loading ??= new Promise((resolve, reject) => {
    const href = new URL("../styles/race.css", import.meta.url).href;
    const onerror = () => {
      link.remove();
      loading = null;
      reject(new Error("a stylesheet did not arrive"));
    };
    const link = h("link", { rel: "stylesheet", href, onload: resolve, onerror });
    document.head.append(link);
  }));
}
