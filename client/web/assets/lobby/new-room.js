// The lobby's form for a new room.

import { field, fill, form, h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { roomForm } from "../ui/room-form.js";
import { submitOnce } from "../ui/submit.js";
import { createRoom, inventRoomName } from "./create-room.js";

/** @param {HTMLInputElement} name */
export function newRoom(name) {
  const room = h("input", {
    type: "text",
    placeholder: inventRoomName(),
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": "room-problem",
    oninput: () => complainOfRoom(faultIn(room.value.trim())),
  });
  const roomProblem = h("p", { class: "problem", role: "alert", id: "room-problem" });
  const choices = roomForm(field("Room", room), roomProblem);
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "primary large" }, "Create room");

  /** @param {string} fault or nothing */
  function complainOfRoom(fault) {
    if (roomProblem.textContent !== fault) fill(roomProblem, fault || null);
    room.setAttribute("aria-invalid", String(fault !== ""));
  }

  async function create() {
    fill(problem);
    const wanted = room.value.trim().toLowerCase() || room.placeholder;
    let fault = faultIn(wanted);
    if (!fault) {
      const denial = await createRoom(wanted, { name: name.value, ...choices.read() });
      if (denial.code !== "room_exists") return fill(problem, sentence(denial.message));
      fault = `There is a room called ${wanted}. Pick another name.`;
    }
    complainOfRoom(fault);
    choices.unfold();
    room.focus();
  }

  return form(
    { class: "stack" },
    () => submitOnce(submit, "Creating…", create),
    field("Your name", name),
    choices.element,
    problem,
    submit,
  );
}

/** @param {string} room as typed */
function faultIn(room) {
  if (/^[\w-]{0,32}$/.test(room)) return "";
  const mended = room.toLowerCase().replace(/\s+/g, "-");
  return /^[\w-]{1,32}$/.test(mended)
    ? `A room's name cannot have a space. Try ${mended}.`
    : "A room's name has up to 32 of these: a to z, digits, - and _.";
}
