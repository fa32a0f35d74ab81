// The chat, with the room's events between its lines.

import { form, h, nameTag } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { icon, iconButton } from "../../ui/icons.js";
import { ChatOutbox } from "./chat-outbox.js";

/** @import { Chat } from "../../../protocol.js" */
/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Connection } from "../../net/connection.js" */
/** @import { Commands } from "../commands.js" */

/** The `by` of an announcement. */
export const SERVER = 0;
const LINES_KEPT = 200;
const LONGEST_LINE = 500;

export class ChatPanel {
  #log = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": "Messages" });
  #input = h("input", {
    type: "text",
    "aria-label": "Chat",
    placeholder: "Say something",
    maxlength: LONGEST_LINE,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #send = h("button", { class: "plain square", "aria-label": "Send" }, icon("send"));
  /** @type {Set<string>} Lines said aside arrive late, and a room made anew counts from 1 again. */
  #shown = new Set();
  #lastLine = 0;
  /** Whoever clicked the field or Send types on, and their next space must not reveal a cell. */
  #leavesAfterLine = false;
  #commands;

  /**
   * @param {Commands} commands
   * @param {Connection} connection
   * @param {() => void} leave gives the keyboard back to the board
   */
  constructor(commands, connection, leave) {
    this.#commands = commands;
    this.outbox = new ChatOutbox(connection);
    const send = () => {
      this.outbox.add(this.#input.value);
      this.#input.value = "";
      if (this.#leavesAfterLine) leave();
      else this.#input.focus();
    };
    this.#input.addEventListener("blur", () => (this.#leavesAfterLine = false));
    this.#input.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
    this.#send.addEventListener("pointerdown", () => (this.#leavesAfterLine = false));
    this.element = h(
      "section",
      { class: "panel chat" },
      h("h2", { class: "unseen" }, "Chat"),
      // The stylesheet reverses the outer box, which keeps it scrolled to the newest line.
      h("div", { class: "scroll" }, this.outbox.element, this.#log),
      form({}, send, this.#input, this.#send),
    );
  }

  /** @param {Mirror} mirror */
  update({ me, mode, state, stillPlays, isMuted }) {
    // One who only sits out could take their seat again, and so is heard by all.
    const isAside =
      mode !== "coop" && state.status === "playing" && !stillPlays && !me?.sitting_out;
    const invitation = isAside ? "Players won't see this" : "Say something";
    this.#input.placeholder = isMuted ? "You are muted" : invitation;
    this.#input.readOnly = this.#send.disabled = isMuted;
  }

  /** Takes the keyboard for one line, as the terminal's chat does. */
  prompt() {
    this.#input.focus();
    this.#leavesAfterLine = true;
  }

  /** @param {number | null} id of an `error`; a line that it refuses goes back into the field */
  refused(id) {
    const text = this.outbox.refused(id);
    if (text) this.#input.value = `${text} ${this.#input.value}`.trim();
  }

  /**
   * Adds what was said while this page was not listening.
   * @param {Mirror} mirror fresh from a `state`
   * @returns {boolean} whether there was any such line
   */
  catchUp(mirror) {
    const { chat } = mirror.state;
    // A room that was made anew counts from 1 again.
    if ((chat.at(-1)?.line ?? 0) < this.#lastLine) this.#lastLine = 0;
    const missed = (chat[0]?.line ?? 0) - this.#lastLine - 1;
    if (missed > 0 && this.#lastLine > 0) this.note(`${count(missed, "line")} missed`);
    return chat.filter((line) => this.said(line, mirror)).length > 0;
  }

  /**
   * @param {Chat} line
   * @param {Mirror} mirror
   * @returns {boolean} whether it is new
   */
  said(line, mirror) {
    const key = `${line.line} ${line.by} ${line.text}`;
    if (this.#shown.has(key)) return false;
    this.#shown = new Set([...this.#shown, key].slice(-LINES_KEPT));
    this.#lastLine = Math.max(this.#lastLine, line.line);
    if (line.by === mirror.you) this.outbox.arrived(line.text);
    const { by, name, text } = line;
    const seated = mirror.player(by) !== undefined;
    // A spectator is in no list, so this is where a host finds one.
    const removable = !seated && by !== SERVER && mirror.me?.host;
    const kick =
      removable && iconButton("close", `Remove ${name}`, () => this.#commands.kick(by, name));
    const speaker = nameTag(name, seated ? mirror.colourOf(by) : undefined);
    const aside = line.aside && h("small", { title: "Unseen by those who play" }, " (aside)");
    this.#add(h("p", { "data-by": by }, kick, speaker, aside, " ", h("bdi", {}, text)));
    return true;
  }

  /** @param {number} by */
  removeLines(by) {
    for (const line of this.#log.querySelectorAll(`[data-by="${by}"]`)) line.remove();
  }

  /**
   * @param {Mirror} mirror
   * @param {number} id
   * @param {string} deed
   */
  happened(mirror, id, deed) {
    const doer = nameTag(mirror.nameOf(id), mirror.colourOf(id));
    this.#add(h("p", { class: "event" }, doer, ` ${deed}`));
  }

  /** @param {string} text for this page alone */
  note(text) {
    this.#add(h("p", { class: "event" }, text));
  }

  /** @param {HTMLElement} line */
  #add(line) {
    this.#log.append(line);
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }
}
