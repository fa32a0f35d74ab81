// Carrying a profile to or from this browser, and ending it.

import { dropProfile, secretIn, storedProfile } from "../net/profile.js";
import { fetchCode, fetchProfile, forgetProfile } from "../net/routes.js";
import { lastName, UNNAMED } from "../net/storage.js";
import { copyText } from "../ui/clipboard.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { button, field, fill, form, h } from "../ui/dom.js";
import { failure } from "../ui/format.js";
import { qrCode } from "../ui/qr-code.js";

/** @param {string} secret */
export async function showCode(secret) {
  const [picture, text] = [h("div", { class: "qr-code" }), h("div", { class: "stack" })];
  openDialog("Your code", picture, text).classList.add("invitation");
  try {
    const { link, qr } = await fetchCode(secret);
    const advice =
      "Open it on your other device, or give it to cosweep profile. Whoever has it is you.";
    const note = h("p", { class: "muted", role: "status" }, advice);
    const copy = () => fill(note, copyText(link) ? "Copied." : "Select the code to copy it.");
    fill(picture, qrCode(qr, "QR code of your profile"));
    fill(text, h("p", { class: "link" }, link), note, button("primary large", copy, "Copy code"));
  } catch (error) {
    fill(text, failure(/** @type {Error} */ (error)));
  }
}

export function askForCode() {
  const code = h("input", { type: "text", required: true, autocomplete: "off", autofocus: true });
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = async () => fill(problem, await offerProfile(code.value).catch(failure));
  const go = h("button", { class: "primary large" }, "Go on");
  openDialog("Enter a code", form({ class: "stack" }, submit, field("Code", code), problem, go));
}

/**
 * It always asks, since anyone can send a link that carries their own profile.
 * @param {string} code
 * @returns {Promise<string>} why not, if so
 */
export async function offerProfile(code) {
  const secret = secretIn(code);
  if (!secret) return "That code is cut short or mistyped. Copy all of it.";
  const [carried, own] = await Promise.all(
    [secret, storedProfile.read()].map((it) => fetchProfile(it)),
  );
  if (!carried) return "This server knows no such profile. Check the code.";
  if (secret === storedProfile.read()) return "This browser has that profile already.";
  const loss = own?.games.length
    ? ` It loses those of ${own.name}, unless you have kept their code.`
    : "";
  confirmFirst(
    `Play as ${carried.name}?`,
    `This browser gets that profile's records.${loss}`,
    "Use it",
    () => {
      storedProfile.write(secret);
      if (carried.name !== UNNAMED) lastName.write(carried.name);
      location.reload();
    },
  );
  return "";
}

/**
 * @param {string} secret
 * @param {(error: Error) => void} complain
 */
export function confirmForgetting(secret, complain) {
  const forgotten = () => {
    dropProfile();
    location.reload();
  };
  const consequence =
    "The server deletes your records, your list of games and your daily places, for all your devices.";
  confirmFirst("Forget you?", consequence, "Forget me", () =>
    forgetProfile(secret).then(forgotten, complain),
  );
}
