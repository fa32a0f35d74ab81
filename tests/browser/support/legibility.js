// What a page fails to show in the window that it has.

/**
 * Runs in the page. Names each control or text that cannot be scrolled wholly into sight, lies
 * under something else, is cut, or is too small to press.
 * @returns {string[]}
 */
export function illegible() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const controls = "button, a, input:not([type=checkbox]), select";
  const texts =
    "h2, h3, th, td, dd, label, .counter b, :is(.result, .status-line, .verdict, .lesson, .join) p";

  /** @param {HTMLSelectElement} select */
  function widthNeeded(select) {
    const copy = /** @type {HTMLSelectElement} */ (select.cloneNode());
    copy.append(new Option(select.selectedOptions[0].text));
    Object.assign(copy.style, { position: "absolute", width: "auto" });
    select.after(copy);
    const width = copy.clientWidth;
    copy.remove();
    return width;
  }

  /** @param {Element} it */
  function faultOf(it) {
    it.scrollIntoView({ block: "center", inline: "center" });
    const { left, right, top, bottom, width, height } = it.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      return "is out of sight";
    const [x, y] = [left + width / 2, top + height / 2];
    const points = [
      [x, top + 2],
      [x, bottom - 2],
      [left + 2, y],
      [right - 2, y],
    ];
    const shows = points.every(([x, y]) => {
      const found = document.elementFromPoint(x, y);
      return it.contains(found) || (it.matches(":disabled") && found?.contains(it));
    });
    if (!shows) return "is covered or clipped";
    const needed = it instanceof HTMLSelectElement ? widthNeeded(it) : it.scrollWidth;
    if (it.clientWidth > 0 && needed > it.clientWidth + 1) return "is cut";
    return it.matches(controls) && Math.min(width, height) < 24 && "is too small";
  }

  const faults = [...root.querySelectorAll(`${controls}, ${texts}`)]
    .filter((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .filter((it) => !it.closest(".unseen") && (it.matches(controls) || it.textContent))
    .flatMap((it) => {
      const fault = faultOf(it);
      return fault ? [`${it.localName} "${it.ariaLabel ?? it.textContent}" ${fault}`] : [];
    });
  for (const it of document.querySelectorAll("html, main, dialog")) {
    if (it.scrollWidth > it.clientWidth + 1) faults.push(`${it.localName} is too wide`);
    it.scrollTo(0, 0);
  }
  return faults;
}
