// Lays out a room's page, and keeps its panels in step with the board.

import { soloBoard } from "../net/storage.js";
import { RaceStage } from "../race/stage.js";
import { logo } from "../ui/logo.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { icon, iconButton, toolButton } from "../ui/icons.js";
import { boardName, exact, MODES, rulesOf } from "../ui/format.js";
import { Sounds } from "../ui/sounds.js";
import { ChatPanel } from "./panels/chat.js";
import { Commands } from "./commands.js";
import { askWhereToGo } from "./dialogs/go-to.js";
import { openMap } from "./dialogs/map.js";
import { openMenu } from "./dialogs/menu.js";
import { Banner } from "./status/banner.js";
import { Covers } from "./status/covers.js";
import { audible, cueFor } from "./status/sound-cues.js";
import { Narrator } from "./status/narrator.js";
import { Counters } from "./status/counters.js";
import { handleKey, showHelp, ZOOM_STEP } from "./keyboard.js";
import { StatusLine } from "./status/status-line.js";
import { Players } from "./panels/players.js";
import { Result } from "./panels/result.js";
import { BoardController } from "./play/board-controller.js";
import { Tabs } from "./panels/tabs.js";

/** @import { Mirror } from "../game/mirror.js" */
/** @import { Connection } from "../net/connection.js" */

/** Often enough that no second of a clock looks longer than the others. */
const TICK_MS = 200;
const TOAST_MS = 3_500;
/** Buttons that come with a shared game's end or start take no press until fingers have stopped. */
const ARMING_MS = 1_000;
/** Up to an expert board's width, nobody needs coordinates to find their way. */
const FAMILIAR_SIDE = 30;
const NOBODY_HERE = "Nobody else is here. Invite brings a friend.";

export class Layout {
  #facts = h("div", { class: "facts" });
  #shownSettings = "";
  #toast = h("p", { class: "toast", role: "status" });
  #toastTimer = 0;
  #where = h("span");
  #map = iconButton("map", "Map", () => openMap(this));
  #counters = new Counters();
  #ticker = setInterval(() => this.#updatePanels(), TICK_MS);
  #disposed = new AbortController();
  sounds = new Sounds(this.#disposed.signal);
  narrator = new Narrator();
  #stale = false;
  #title = document.title;
  #shownGame;
  #rememberedGame = 0;
  #armingTimer = 0;
  #page;
  #tools;
  #invite = toolButton("qr", "Invite", () => this.commands.invitation.open());
  #statusLine = new StatusLine();
  #heard;
  #players;
  #banner;
  #race;

  /**
   * @param {string} room
   * @param {Mirror} mirror
   * @param {Connection} connection
   */
  constructor(room, mirror, connection) {
    this.#shownGame = mirror.state.game;
    const board = (this.board = new BoardController(room, mirror, connection, () =>
      this.refresh(),
    ));
    const commands = (this.commands = new Commands(room, board, connection, (t) => this.toast(t)));
    const { canvas } = board.view;
    this.result = new Result(commands, () => this.openResult());
    this.chat = new ChatPanel(commands, connection, () => this.#race.focus());
    this.covers = new Covers(commands);
    this.#heard = audible(mirror);
    this.#players = new Players(board, commands);
    this.tabs = new Tabs(
      { Result: this.result.element, Players: this.#players.element, Chat: this.chat.element },
      () => this.#fitResult(),
    );
    this.#race = new RaceStage(board.view, this.tabs.element);
    board.followRacer = (id) => this.#race.follow(id);
    this.#banner = new Banner(connection);
    this.#tools = {
      flag: toolButton("flag", "Flag", () => {
        board.intent.flagging = !board.intent.flagging;
        this.refresh();
      }),
      point: toolButton("pointer", "Point", () => board.setPointing(!board.pointing)),
      sit: button("primary", () => commands.evening.takeSeat(), "Take a seat"),
      nextRace: button("primary", () => commands.newGame(), "Next race"),
      hint: toolButton("bulb", "Hint", () => commands.hint()),
      newGame: toolButton("again", "New game", () => commands.newGame()),
      settings: toolButton("sliders", "Settings", () => commands.changeSettings()),
      camera: h(
        "div",
        { class: "camera" },
        h(
          "button",
          { class: "plain", title: "Go to a cell", onclick: () => askWhereToGo(board) },
          icon("target"),
          this.#where,
        ),
        this.#map,
        iconButton("minus", "Zoom out", () => board.zoom(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in", () => board.zoom(ZOOM_STEP)),
      ),
    };
    const { sit, flag, hint, newGame, settings, point, camera } = this.#tools;
    flag.classList.add("for-touch");
    for (const zoom of [...camera.children].slice(-2)) zoom.classList.add("for-mouse");
    point.classList.add("point");
    for (const tool of [sit, hint, newGame, point]) tool.dataset.once = "";
    newGame.dataset.deals = "";

    // Whatever covers the board comes and goes here, and a press aimed at it must not fall through.
    const covers = [this.#race.element, ...this.covers.elements, this.#banner.element];
    const observer = new ResizeObserver(() => board.view.unsettle());
    for (const cover of covers) if (cover !== this.covers.countdown) observer.observe(cover);

    this.#page = h(
      "main",
      { class: "room" },
      h(
        "header",
        {},
        logo(),
        h("div", { class: "title" }, h("h1", {}, room), this.#facts),
        this.#invite,
        iconButton("help", "Help", () => showHelp(board.mirror)),
        iconButton("menu", "Menu", () => openMenu(this)),
      ),
      this.#counters.element,
      h("div", { class: "tools" }, this.#tools.nextRace, sit, flag, hint, newGame, settings, point),
      h("div", { class: "stage" }, canvas, board.reader, ...covers),
      this.#toast,
      this.narrator.element,
      this.#statusLine.element,
      camera,
      this.tabs.element,
    );
    // A button that is clicked leaves the focus where it is, on the board or in the chat.
    this.#page.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    });
    const { signal } = this.#disposed;
    addEventListener("keydown", (event) => handleKey(this, event), { signal });
    addEventListener("resize", () => this.tabs.fit(), { signal });
    // A dialog's `close` does not bubble, so it is caught on its way down.
    addEventListener("close", () => this.#refocus(), { signal, capture: true });
    fill(document.body, this.#page);
    this.tabs.fit();
    this.#updatePanels();
    canvas.focus();
  }

  dispose() {
    this.#disposed.abort();
    clearInterval(this.#ticker);
    this.board.view.dispose();
    this.#race.dispose();
    document.title = this.#title;
  }

  /** The browser gives the focus back to what had it before a dialog, unless that has gone. */
  #refocus() {
    const lost = document.activeElement?.matches("body, dialog:not([open]) *");
    if (lost) this.board.view.canvas.focus();
  }

  #disarmButtons() {
    if (this.board.mirror.isSolo) return;
    this.#page.classList.add("changing");
    clearTimeout(this.#armingTimer);
    this.#armingTimer = setTimeout(() => this.#page.classList.remove("changing"), ARMING_MS);
  }

  openChat() {
    if (this.board.mirror.isAlone) return this.toast(NOBODY_HERE);
    this.tabs.show("Chat");
    this.chat.prompt();
  }

  openPlayers() {
    if (this.board.mirror.isAlone) return this.toast(NOBODY_HERE);
    this.tabs.show("Players");
    this.#players.element.querySelector("ol")?.querySelector("button")?.focus();
  }

  openResult() {
    if (!this.result.reopen(this.board.mirror)) return this.toast("No game has ended yet.");
    this.tabs.show("Result");
    this.result.element.focus();
  }

  /** @param {string} text */
  toast(text) {
    fill(this.#toast, text);
    this.#toast.classList.add("shown");
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => this.#toast.classList.remove("shown"), TOAST_MS);
  }

  /** However many messages arrive, the page changes once a frame. */
  refresh() {
    // At once, since a hidden tab has no frames, and is the one that needs its title.
    this.#showTitle();
    if (this.#stale) return;
    this.#stale = true;
    requestAnimationFrame(() => {
      this.#stale = false;
      this.board.update();
      this.#updatePanels();
    });
    this.board.view.redraw();
  }

  #updatePanels() {
    const { mirror, focus, intent, pointing } = this.board;
    const [focused, { canvas }] = [document.activeElement, this.board.view];
    const { offered } = this.commands;
    const { sit, flag, hint, newGame, settings, point, camera } = this.#tools;
    const { seated, takeSeat, point: mayPoint } = this.commands.evening.offered;
    sit.hidden = !takeSeat;
    this.#map.hidden = !mirror.state.has_map;
    this.#invite.hidden = mirror.settings.daily === true;
    camera.hidden = Math.max(mirror.settings.rows, mirror.settings.cols) <= FAMILIAR_SIDE;
    this.#players.element.hidden = this.chat.element.hidden = mirror.isAlone;
    point.hidden = !pointing && (!seated || !mayPoint || mirror.state.players.length < 2);
    point.ariaPressed = String(pointing);
    this.#page.classList.toggle("pointing", pointing);
    flag.hidden = !seated || mirror.mode === "flags";
    flag.ariaPressed = String(intent.flagging);
    hint.hidden = !seated || mirror.mode !== "coop";
    hint.disabled = !offered.hint;
    // Once the race has ended, its result has this button.
    this.#tools.nextRace.hidden = !offered.nextRace || mirror.ended;
    newGame.hidden = !offered.newGame;
    settings.hidden = !offered.settings;
    this.#banner.update(this.board.moves);
    setText(this.#where, `${exact(focus.row)} : ${exact(focus.col)}`);
    this.#showSettings(mirror);
    this.#counters.update(mirror);
    this.#statusLine.update(this.board);
    this.covers.update(mirror);
    this.#race.update(mirror);
    this.#page.classList.toggle("watching-race", this.#race.watching);
    this.chat.update(mirror);
    this.#players.update();
    this.showResult();
    this.tabs.update();
    this.#playCue();
    this.#rememberBoard(mirror);
    // A control that has just gone would leave the keys with nobody.
    if (focused !== canvas && focused?.getClientRects().length === 0) canvas.focus();
  }

  /**
   * For Play alone. A new room's first board may be meant for friends, until it is played.
   * @param {Mirror} mirror
   */
  #rememberBoard({ isSolo, settings, state }) {
    const isChosen = state.game > 1 || state.status !== "waiting";
    if (!isSolo || !isChosen || settings.mode !== "coop" || settings.custom) return;
    if (this.#rememberedGame === state.game) return;
    this.#rememberedGame = state.game;
    const { rows, cols, mines, lives, no_guess } = settings;
    soloBoard.write({ rows, cols, mines, lives, no_guess });
  }

  #playCue() {
    const heard = audible(this.board.mirror);
    const cue = cueFor(this.#heard, heard);
    this.#heard = heard;
    if (cue) this.sounds.play(cue);
    if (cue === "tick" || cue === "go") this.narrator.say(String(heard.count ?? "Go!"));
  }

  showResult() {
    const { mirror, replacing } = this.board;
    if (mirror.state.game !== this.#shownGame) {
      if (replacing < this.#shownGame) this.#disarmButtons();
      this.#shownGame = mirror.state.game;
      this.tabs.withdraw("Result");
      this.#page.scrollTop = 0;
    }
    if (!this.result.update(mirror)) return;
    this.#disarmButtons();
    this.tabs.offer("Result");
    this.board.showEnd();
    this.#toast.classList.remove("shown");
  }

  /** The result of the game on the board takes the status line's place, and some of the board's. */
  #fitResult() {
    const shows = this.board.mirror.ended && this.tabs.open === "Result";
    this.#page.classList.toggle("shows-result", shows);
  }

  #showTitle() {
    const { state, settings, you } = this.board.mirror;
    const contest = state.status === "playing" && settings.mode !== "coop";
    const news = state.turn === you ? "Your turn" : "Game on";
    const title = contest ? `${news} · ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
  }

  /** @param {Mirror} mirror */
  #showSettings({ settings, mode }) {
    if (this.#shownSettings === JSON.stringify(settings)) return;
    this.#shownSettings = JSON.stringify(settings);
    const warning = "The host chose a seed or a layout, and may know where the mines are";
    fill(
      this.#facts,
      h(
        "span",
        { class: `badge ${mode}`, title: rulesOf(settings) },
        settings.daily ? "Daily" : MODES[mode].name,
      ),
      settings.show_boards && h("span", { class: "badge" }, "Boards shown"),
      settings.custom && h("span", { class: "badge", title: warning }, "Host's board"),
      settings.no_guess && h("span", { class: "badge" }, "No guessing"),
      h("small", {}, boardName(settings)),
    );
  }
}
