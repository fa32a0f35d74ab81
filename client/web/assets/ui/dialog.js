// Modal dialogs, which exist only while they are open.

import { button, form, h } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(h("header", {}, h("h2", {}, title), close), h("div", {}, ...content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @param {() => void} proceed
 */
export function confirmFirst(question, consequence, verb, proceed) {
  const dialog = openDialog(
    question,
    form(
      { class: "stack" },
      () => {
        dialog.close();
        proceed();
      },
      h("p", {}, consequence),
      h(
        "div",
        { class: "actions" },
        button("", () => dialog.close(), "Cancel"),
        h("button", { class: "primary", autofocus: true }, verb),
      ),
    ),
  );
}
