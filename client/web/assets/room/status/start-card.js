// The card over the board of a game that waits for the host's start.

import { arrange, button, h, setText } from "../../ui/dom.js";
import { MODES, rulesOf } from "../../ui/format.js";
import { StandingsLine } from "../panels/standings.js";

/** @import { Mirror } from "../../game/mirror.js" */
/** @import { Commands } from "../commands.js" */

export class StartCard {
  #title = h("h2");
  #rules = h("p", { class: "muted" });
  #present = h("p");
  #daily = h("div", { class: "stack" });
  #commands;
  #standings;
  #start;
  #ready;
  #addBot;
  #company;

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    this.#standings = new StandingsLine(() => commands.evening.showStandings());
    this.#start = button("primary large", () => commands.start(), "Start");
    this.#ready = button("large", () => commands.evening.toggleReady(), "I am ready");
    this.#ready.dataset.once = "";
    this.#addBot = button("", () => commands.addBot(), "Add a bot");
    const invite = button("", () => commands.invitation.open(), "Invite a friend");
    this.#company = h("div", { class: "row" }, invite, this.#addBot);
    const about = [this.#title, this.#daily, this.#rules, this.#standings.element, this.#present];
    const buttons = [this.#company, this.#start, this.#ready];
    this.element = h("section", { class: "card stack cover start-card" }, ...about, ...buttons);
  }

  /**
   * @param {Mirror} mirror
   * @param {boolean} covered by another card
   */
  update(mirror, covered) {
    const { state, me } = mirror;
    this.element.hidden = !state.needs_start || covered;
    const terms = this.#commands.daily.update();
    if (this.element.hidden) return;
    const names = mirror.present.map(({ name, ready }) => (ready ? `${name}\u00a0✓` : name));
    const { daily } = state.settings;
    this.#company.hidden = this.#present.hidden = daily === true;
    setText(this.#title, daily ? terms.title : MODES[mirror.mode].name);
    setText(this.#rules, rulesOf(state.settings));
    const bots = state.public_race && names.length < 4 ? ". Bots make up four racers." : "";
    setText(this.#present, `Here: ${names.join(", ") || "nobody yet"}${bots}`);
    arrange(this.#daily, daily ? terms.lines : []);
    this.#standings.update(mirror);
    this.#start.disabled = daily
      ? !this.#commands.daily.shownDate
      : !this.#commands.offered.hasPlayers;
    this.#start.hidden = this.#addBot.hidden = !this.#commands.offered.start;
    this.#ready.hidden = !me || me.host || me.sitting_out;
    this.#ready.ariaPressed = String(me?.ready);
  }
}
