// Asks for a name that others will see, where the lobby's own field has none.

import { UNNAMED } from "../net/storage.js";
import { openDialog } from "../ui/dialog.js";
import { field, form, h } from "../ui/dom.js";
import { nameInput } from "../ui/room-form.js";

/**
 * @param {HTMLInputElement} name the lobby's field, which takes the answer
 * @param {{ title: string, label: string, verb: string, otherwise?: string }} question with
 *   `otherwise`, it may be left blank
 * @param {() => unknown} proceed
 */
export function withName(name, { title, label, verb, otherwise }, proceed) {
  if (!["", UNNAMED].includes(name.value.trim())) return proceed();
  const asked = nameInput("");
  Object.assign(asked, { required: !otherwise, placeholder: otherwise ?? "" });
  const submit = () => {
    name.value = asked.value;
    dialog.close();
    proceed();
  };
  const go = h("button", { class: "primary large" }, verb);
  const dialog = openDialog(title, form({ class: "stack" }, submit, field(label, asked), go));
  asked.focus();
}
