// The fields that a new room needs: its game, and who may come in.

import { field, h, toggle } from "./dom.js";
import { settingsForm } from "./settings-form.js";

/** @import { Join } from "../../protocol.js" */
/** @import { Child } from "./dom.js" */

/** @param {...Child} extra fields to fold away with the password */
export function roomForm(...extra) {
  const password = h("input", {
    type: "password",
    autocomplete: "new-password",
    placeholder: "Optional",
  });
  const unlisted = h("input", { type: "checkbox" });
  const door = [
    field("Password", password),
    toggle("Unlisted", unlisted, "Only people with the link find it"),
  ];
  const game = settingsForm(undefined, true, ...extra, ...door);
  return {
    element: game.element,
    unfold: game.unfold,
    /** @returns {Omit<Join, "name">} */
    read: () => ({
      create: game.read(),
      exclusive: true,
      password: password.value || undefined,
      unlisted: unlisted.checked,
    }),
  };
}

/** @param {string} value */
export const nameInput = (value) =>
  h("input", {
    type: "text",
    value,
    required: true,
    autocomplete: "nickname",
    autocapitalize: "off",
    spellcheck: "false",
  });
