// Tells a browser that is too old so. In ES5, which any of them can read.

// The newest things that the page cannot do without.
if (!(
  "toSorted" in Array.prototype &&
  "roundRect" in CanvasRenderingContext2D.prototype &&
  "ariaPressed" in Element.prototype &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("color", "color-mix(in srgb, red, red)")
)) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
  // The game's script comes next, and would put half a page in the message's place.
  window.stop();
}
