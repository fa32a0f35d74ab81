// Builds elements. Strings become text nodes, never markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] a function listens to the event of its name, less "on"
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * Gives an element these children, and never moves the one with the focus, which would lose it.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    const focused = child.contains(document.activeElement);
    while (element.children[i] !== child) {
      if (focused) element.append(element.children[i]);
      else element.insertBefore(child, element.children[i] ?? null);
    }
  });
}

/**
 * Touches the element only for a change, which a live region would read out.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id ||= `field-${++fields}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}
let fields = 0;

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 * @param {string} explanation
 */
export const toggle = (label, checkbox, explanation) =>
  h("label", { class: "toggle" }, checkbox, h("span", {}, label, h("small", {}, explanation)));

/**
 * @param {HTMLInputElement} radio
 * @param {string} label
 * @param {string} explanation
 */
export const choice = (radio, label, explanation) =>
  h("label", {}, radio, h("b", {}, label), h("small", {}, explanation));

/**
 * @param {Attributes} attributes
 * @param {(event: SubmitEvent) => unknown} submit
 * @param {...Child} children
 */
export function form(attributes, submit, ...children) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event);
  });
  return element;
}

/**
 * @param {string} className
 * @param {() => unknown} onclick
 * @param {...Child} children
 */
export const button = (className, onclick, ...children) =>
  h("button", { type: "button", class: className, onclick }, ...children);

/**
 * A name in its player's colour, and kept from turning the text around it right to left.
 * @param {string} name
 * @param {number | undefined} colour
 */
export const nameTag = (name, colour) => h("bdi", { class: "name", "data-colour": colour }, name);

/**
 * @param {number} value
 * @param {number} min
 * @param {number} [max]
 */
export const numberInput = (value, min, max) =>
  h("input", { type: "number", inputmode: "numeric", required: true, value, min, max });

/**
 * @param {string[]} headings
 * @param {Child[][]} rows the first of each is its heading
 */
export function table(headings, rows) {
  /** @param {Child[]} cells */
  const row = ([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell)));
  const head = h("tr", {}, ...headings.map((heading) => h("th", {}, heading)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows.map(row)));
}
