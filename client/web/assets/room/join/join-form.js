// The forms before a room: to join it, to pick one of several seats, or to create it.

import { offerLesson } from "../../lesson/offer.js";
import { button, field, fill, form, h } from "../../ui/dom.js";
import { sentence } from "../../ui/format.js";
import { nameInput, roomForm } from "../../ui/room-form.js";
import { submitOnce } from "../../ui/submit.js";
import { showCard } from "./notices.js";

/** @import { Join, Role } from "../../../protocol.js" */
/** @import { Denial } from "../../net/join.js" */
/** @import { Seat } from "../../net/seats.js" */

/** @typedef {(join: Join) => Promise<Denial | null>} Enter null once the form is gone */

const MADE_MEANWHILE =
  "This room exists now: someone else has just created it, with their own settings.";

const problemLine = () => h("p", { class: "problem", role: "alert" });

/**
 * @param {string} room
 * @param {{ name: string, role?: Role | null, locked?: boolean, denial?: Denial }} known
 * @param {Enter} enter
 */
export function showJoinForm(room, known, enter) {
  const name = nameInput(known.name);
  const password = h("input", { type: "password", autocomplete: "current-password" });
  const passwordField = field("Password", password);
  const problem = problemLine();
  const labels = { player: "Play", spectator: "Watch" };
  const usual = known.role ?? "player";
  const other = usual === "player" ? "spectator" : "player";
  const buttons = {
    [usual]: button("primary large", () => choose(usual), labels[usual]),
    [other]: button("plain quiet", () => choose(other), labels[other]),
  };
  let role = usual;

  /** @param {Role} chosen which Enter then repeats */
  function choose(chosen) {
    role = chosen;
    for (const [each, element] of Object.entries(buttons))
      element.type = each === role ? "submit" : "button";
  }

  async function join() {
    fill(problem);
    const denial = await enter({ name: name.value, role, password: password.value || undefined });
    if (denial) explain(denial);
  }

  /** @param {Denial} denial */
  function explain({ code, message }) {
    if (code === "room_exists") return fill(problem, MADE_MEANWHILE);
    if (code !== "wrong_password") return fill(problem, sentence(message));
    fill(problem, password.value ? "That is not the room's password." : "This room is locked.");
    passwordField.hidden = false;
    password.select();
    password.focus();
  }

  function afterLesson() {
    if (name.value.trim() && (passwordField.hidden || password.value)) return door.requestSubmit();
    fill(about, description, " ", h("b", {}, "Fill this in, and you are in."));
    name.focus();
  }

  // The server has written who is in and what the mode asks, for chats that unfold the link.
  const description = document.querySelector("meta[name=description]")?.getAttribute("content");
  const about = h("p", { role: "status" }, description);
  const submit = () => submitOnce(buttons[role], "Joining…", join);
  const fields = [field("Name", name), passwordField, problem, buttons[usual]];
  const offer = offerLesson(`Go to ${room}`, afterLesson);
  const door = form({ class: "stack" }, submit, ...fields, offer, buttons[other]);
  passwordField.hidden = !known.locked;
  choose(role);
  const invited = h("p", { class: "muted" }, "You are invited to ", h("b", {}, room), ".");
  showCard("Minesweeper with friends", invited, about, door);
  name.focus();
  name.select();
  if (known.denial) explain(known.denial);
}

/**
 * @param {string} room
 * @param {Seat[]} seats
 * @param {(seat: Seat) => void} take
 */
export function showSeatChoice(room, seats, take) {
  const time = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  const choices = seats.map((seat) => {
    const used = seat.usedAt && h("small", {}, time.format(seat.usedAt));
    return button("large choice", () => take(seat), h("bdi", {}, seat.name), used);
  });
  showCard(room, h("p", { class: "muted" }, "Which of your seats do you want?"), ...choices);
  choices[0].focus();
}

/**
 * @param {string} room
 * @param {string} knownName
 * @param {Enter} enter
 */
export function showCreateForm(room, knownName, enter) {
  const [name, choices, problem] = [nameInput(knownName), roomForm(), problemLine()];
  const create = h("button", { class: "primary large" }, "Create room");
  const submit = () =>
    submitOnce(create, "Creating…", async () => {
      const denial = await enter({ name: name.value, ...choices.read() });
      fill(problem, denial && sentence(denial.message));
    });
  const fields = [field("Name", name), choices.element, problem, create];
  showCard(room, form({ class: "stack" }, submit, ...fields));
  name.focus();
}
