// The fields that choose a game, for a new room and for the host's next game.

import { choice, field, h, numberInput, setText, toggle } from "./dom.js";
import { boardName, MODES } from "./format.js";
import { moreSettings } from "./more-settings.js";
import { raceBoards } from "./race-boards.js";

/** @import { GameSettings, Mode, Preset, Settings } from "../../protocol.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {Pick<GameSettings, "rows" | "cols" | "mines" | "lives">} Board */

/** @type {Record<Preset, Board & { name: string }>} */
const PRESETS = {
  beginner: { name: "Beginner", rows: 9, cols: 9, mines: 10, lives: 1 },
  intermediate: { name: "Intermediate", rows: 16, cols: 16, mines: 40, lives: 1 },
  expert: { name: "Expert", rows: 16, cols: 30, mines: 99, lives: 1 },
  party: { name: "Party", rows: 32, cols: 48, mines: 280, lives: 5 },
  world: { name: "The world", rows: 1e6, cols: 1e6, mines: 18e10, lives: "unlimited" },
};
/** The board that flags mode has by default. */
const DUEL = { name: "Duel", rows: 16, cols: 16, mines: 51, lives: 1 };
/** @type {Record<string, Board & { name: string }>} */
const BOARDS = { duel: DUEL, ...PRESETS };
/** @type {Record<Mode, number>} */
const FREEZE_S = { coop: 0, race: 5, versus: 3, flags: 0 };
/** Contests and no-guess boards must fit in one view. */
const LARGEST_VIEW = 256;
/** With fewer, a newcomer's first slip ends the game for all. */
const LIVES_WITH_FRIENDS = 3;
/** A little past an expert board's share of mines, a board that needs no guess is seldom found. */
const DENSEST_NO_GUESS = 0.22;

/** @type {GameSettings} */
const DEFAULTS = {
  ...PRESETS.intermediate,
  lives: LIVES_WITH_FRIENDS,
  mode: "coop",
  freeze_s: 0,
  no_guess: true,
  custom: false,
  countdown_s: 0,
  overtime_s: 60,
  own_boards: false,
  show_boards: false,
  hold: false,
  own_lives: false,
};

/**
 * @param {string} board
 * @param {Mode} mode
 */
const fits = (board, mode) =>
  board === "world" ? mode === "coop" : board !== "duel" || mode === "flags";

/** @param {Mode} mode */
const hasLives = (mode) => mode === "coop" || mode === "race";

/**
 * A mode or a board brings its defaults only to the fields that the user has left alone. A choice
 * that does not fit is set aside, and comes back when it fits again.
 * @param {GameSettings} current left out for a new room, whose form shows only the mode and the size
 * @param {boolean} forFriends begins at the kinder defaults
 * @param {...Child} extra fields to fold away with the others
 */
export function settingsForm(current = DEFAULTS, forFriends = true, ...extra) {
  const currentMode = current.mode;
  // A coop game that has either default keeps it, and does not carry it into a race as a choice.
  const hasDefault =
    currentMode === "coop" && [1, LIVES_WITH_FRIENDS].includes(Number(current.lives));
  const isKind = hasDefault ? current.lives === LIVES_WITH_FRIENDS : forFriends;
  const radios = Object.keys(MODES).map((value) =>
    h("input", { type: "radio", name: "mode", value, checked: value === currentMode }),
  );
  const chosenMode = () => /** @type {Mode} */ (radios.find((radio) => radio.checked)?.value);
  const options = Object.entries(BOARDS).map(([value, board]) =>
    h("option", { value }, board.name),
  );
  const board = h("select", {}, ...options, h("option", { value: "custom" }, "Custom"));
  const isCurrent = (/** @type {Board} */ { rows, cols, mines }) =>
    rows === current.rows && cols === current.cols && mines === current.mines;
  board.value = Object.keys(BOARDS).find((key) => isCurrent(BOARDS[key])) ?? "custom";
  if (!fits(board.value, currentMode)) board.value = "custom";
  const [rows, cols] = [numberInput(current.rows, 1, 1e9), numberInput(current.cols, 1, 1e9)];
  const mines = numberInput(current.mines, 0);
  const firstLives = hasLives(currentMode) ? current.lives : 1;
  const livesOffered = new Set([1, 2, 3, 5, 10, 25, 99, "unlimited", firstLives]);
  const lives = h(
    "select",
    {},
    ...[...livesOffered].map((value) => h("option", { selected: value === firstLives }, value)),
  );
  const freeze = numberInput(current.freeze_s, 0, 60);
  const noGuess = h("input", { type: "checkbox", checked: current.no_guess });

  /** @type {Map<HTMLInputElement | HTMLSelectElement, string>} */
  const chosen = new Map();
  const usualBoard = () => (chosenMode() === "flags" ? "duel" : "intermediate");
  const usualFreeze = () => String(FREEZE_S[chosenMode()]);
  function usualLives() {
    const classic = chosenMode() === "race" ? "unlimited" : (BOARDS[board.value]?.lives ?? 1);
    return String(classic === 1 && isKind ? LIVES_WITH_FRIENDS : classic);
  }
  const cells = () => rows.valueAsNumber * cols.valueAsNumber;
  const mayNeedNoGuess = () =>
    chosenMode() !== "flags" && Math.max(rows.valueAsNumber, cols.valueAsNumber) <= LARGEST_VIEW;
  const usualNoGuess = () =>
    mayNeedNoGuess() &&
    (chosenMode() === "race" || isKind) &&
    mines.valueAsNumber <= DENSEST_NO_GUESS * cells();
  // What the room has now, and is not a default, was chosen earlier.
  if (board.value !== usualBoard()) chosen.set(board, board.value);
  if (board.value === "custom") keepSize();
  if (freeze.value !== usualFreeze()) chosen.set(freeze, freeze.value);
  if (hasLives(currentMode) && lives.value !== usualLives()) chosen.set(lives, lives.value);
  /** @type {boolean | undefined} */
  let wantsNoGuess =
    current.no_guess === usualNoGuess() || current.custom ? undefined : current.no_guess;
  const boards = raceBoards(current);

  const size = [field("Rows", rows), field("Columns", cols), field("Mines", mines)];
  const described = h("small");
  const custom = h("fieldset", { class: "row" }, ...size);
  const [livesField, freezeField] = [field("Lives", lives), field("Freeze (s)", freeze)];
  const modes = Object.values(MODES).map(({ name, pitch }, i) => choice(radios[i], name, pitch));
  const rules = [
    h("div", { class: "row" }, livesField, freezeField),
    toggle("No guessing", noGuess, "Logic alone can clear the board"),
  ];
  const isNewRoom = current === DEFAULTS;
  const more = moreSettings(current, isNewRoom ? [...extra, ...rules] : extra);
  const element = h(
    "div",
    { class: "stack", oninput: adoptChoice },
    h("fieldset", { class: "modes", "aria-label": "Mode" }, ...modes),
    boards.element,
    h("div", { class: "board-row" }, field("Board", board), described),
    custom,
    ...(isNewRoom ? [] : rules),
    more.element,
  );
  offerWhatFits();

  function keepSize() {
    for (const input of [rows, cols, mines]) chosen.set(input, input.value);
  }

  /** @param {Event} event */
  function adoptChoice({ target }) {
    for (const input of [board, lives, freeze])
      if (input === target) chosen.set(input, input.value);
    if (custom.contains(/** @type {Node} */ (target))) keepSize();
    if (target === noGuess) wantsNoGuess = noGuess.checked;

    const wanted = chosen.get(board);
    board.value = wanted && fits(wanted, chosenMode()) ? wanted : usualBoard();
    const preset = BOARDS[board.value];
    const values = preset && [preset.rows, preset.cols, preset.mines].map(String);
    [rows, cols, mines].forEach((input, i) => {
      if (input !== target) input.value = values?.[i] ?? chosen.get(input) ?? input.value;
    });
    lives.value =
      chosen.get(lives) ??
      (preset || radios.includes(/** @type {HTMLInputElement} */ (target))
        ? usualLives()
        : lives.value);
    if (!chosen.has(freeze)) freeze.value = usualFreeze();
    offerWhatFits();
  }

  function offerWhatFits() {
    const mode = chosenMode();
    for (const option of options) option.hidden = option.disabled = !fits(option.value, mode);
    custom.hidden = custom.disabled = board.value !== "custom";
    livesField.hidden = !hasLives(mode);
    freezeField.hidden = freeze.disabled = mode === "flags";
    boards.offerFor(mode, cells());
    noGuess.disabled = !mayNeedNoGuess() || boards.areOwn();
    noGuess.checked = boards.areOwn() || ((wantsNoGuess ?? usualNoGuess()) && mayNeedNoGuess());
    more.offerFor(mode, boards.areOwn());
    const folded = [
      mode === "coop" && `${lives.value} ${lives.value === "1" ? "life" : "lives"}`,
      noGuess.checked && "no guessing",
    ];
    const facts = [custom.hidden && boardName(BOARDS[board.value]), ...(isNewRoom ? folded : [])];
    setText(described, facts.filter(Boolean).join(" · "));
  }

  /** @returns {Settings} */
  function read() {
    return {
      mode: chosenMode(),
      rows: rows.valueAsNumber,
      cols: cols.valueAsNumber,
      mines: mines.valueAsNumber,
      lives: lives.value === "unlimited" ? "unlimited" : Number(lives.value),
      freeze_s: freeze.disabled ? 0 : freeze.valueAsNumber,
      no_guess: noGuess.checked,
      own_boards: boards.areOwn(),
      ...more.read(),
    };
  }

  return { element, read, unfold: () => (more.element.open = true) };
}
