// Plays an ended game back, over the live room.

import { listenToMouse } from "../board/input/mouse.js";
import { Recogniser } from "../board/input/recogniser.js";
import { listenToTouch } from "../board/input/touch.js";
import { BoardView } from "../board/view.js";
import { centre, clamp } from "../game/geometry.js";
import { RaceReplay } from "./race-replay.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h, nameTag, setText } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { brief, clock, place, sentence } from "../ui/format.js";
import { keyOf, STEPS } from "../ui/keys.js";
import { Reviewer } from "./review.js";
import { hasReview } from "./reviewable.js";
import { retryInNewRoom } from "./retry.js";
import { placeOf, Timeline } from "./timeline.js";

/** @import { Replay, Step, StepKind } from "../../protocol.js" */
/** @import { Source } from "../net/routes.js" */

const SPEEDS = [0.5, 1, 2, 4, 16];
/** Nobody wants to sit through the players' thinking again. */
const LONGEST_PAUSE_MS = 1_200;

/** @type {Record<StepKind, string>} */
const DEEDS = {
  start: "The game starts",
  reveal: "reveals",
  chord: "chords",
  flag: "flags",
  unflag: "unflags",
  pass: "The turn passes",
};

/** @param {Step} step */
const deedOf = ({ kind, status }) =>
  kind === "pass" && status !== "playing" ? "The game ends" : DEEDS[kind];

/**
 * @param {Replay} replay
 * @param {Source} source
 * @param {(id: number) => number} colourOf
 * @param {object} [options]
 * @param {boolean} [options.review] whether it opens with the review on
 * @param {number} [options.you] the player who is looking
 * @param {typeof retryInNewRoom} [options.deal] deals the board again, or says why not
 */
export function openReplay(
  replay,
  source,
  colourOf,
  { review = false, deal = retryInNewRoom, you } = {},
) {
  const { steps, settings, players, room, game } = replay;
  const timeline = new Timeline(replay, colourOf);
  /** @param {number | null | undefined} id */
  const nameOf = (id) => players.find((player) => player.id === id)?.name;
  const marks = () =>
    [...timeline.cursors].map(([id, pos]) => {
      return { ...pos, colour: colourOf(id), label: nameOf(id), player: id };
    });
  /** @type {Reviewer | null} */
  let reviewer = null;
  function scene() {
    const { grid } = timeline.copies.get(reviewer?.racer ?? 0) ?? timeline;
    return {
      grid,
      marks: reviewer?.marks ?? marks(),
      risks: reviewer?.risks,
      proof: reviewer?.proof,
    };
  }
  const view = new BoardView(scene, { role: "img", "aria-label": "The replay's board" });
  view.camera.overview = true;
  view.camera.reset(settings, placeOf(steps[0]) ?? centre(settings));
  const recogniser = new Recogniser(view);
  listenToMouse(view, recogniser);
  listenToTouch(view, recogniser);
  /** @param {MouseEvent} event */
  function point(event) {
    const pos = view.cellUnder(event);
    if (pos) reviewer?.pointAt(pos);
  }
  // Not where a finger lands: that may be the start of a pinch, to read the proof that is shown.
  view.canvas.addEventListener("click", point);
  view.canvas.addEventListener("mousemove", (event) => event.buttons === 0 && point(event));

  const isRace = timeline.copies.size > 0;
  const race = new RaceReplay(timeline);

  const slider = h("input", {
    type: "range",
    max: steps.length,
    "aria-label": "Move",
    autofocus: true,
  });
  const options = SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`));
  const speed = h("select", { "aria-label": "Speed" }, ...options);
  const playPause = iconButton("pause", "Pause", toggle);
  const [caption, time, scores] = [h("span"), h("b"), h("p", { class: "scores" })];
  const track = h("div", { class: "track" }, slider);
  const reviewSwitch = button("", toggleReview, "Review");
  reviewSwitch.hidden = !hasReview(settings);
  let timer = 0;

  function toggleReview() {
    if (!hasReview(settings)) return;
    reviewer?.element.remove();
    reviewer?.ticks.remove();
    reviewer = reviewer
      ? null
      : new Reviewer(timeline, source, {
          seek(position, cell) {
            show(position, false);
            if (cell) view.camera.bring(cell, 0.6);
          },
          you,
          bring: (cell) => view.camera.bring(cell, 0.8),
          redraw: () => view.redraw(),
          async deal(layout) {
            const refusal = await deal(layout, settings);
            if (!refusal) dialog.close();
            return refusal && sentence(refusal);
          },
        });
    if (reviewer) stage.after(reviewer.element);
    if (reviewer) track.append(reviewer.ticks);
    show(timeline.position, false);
  }

  /**
   * @param {number} position
   * @param {boolean} playing whether to go on from there
   */
  function show(position, playing) {
    timeline.seek(clamp(position, 0, steps.length));
    const { step } = timeline;
    const pos = placeOf(step);
    if (pos) view.camera.bring(pos, 0.6);
    view.redraw();
    view.canvas.hidden = isRace && !reviewer;
    scores.hidden = reviewer !== null;
    reviewSwitch.ariaPressed = String(reviewer !== null);
    race.update(isRace && !reviewer);
    reviewer?.stepped(playing);
    const deed = step ? [nameOf(step.by), deedOf(step), pos && place(pos)] : ["The start"];
    setText(caption, deed.filter(Boolean).join(" "));
    setText(time, `${clock(step?.at_ms ?? 0)} · ${timeline.position} / ${steps.length}`);
    slider.valueAsNumber = timeline.position;
    slider.ariaValueText = caption.textContent;
    const standing = players.map(({ id, name }) =>
      h("span", {}, nameTag(name, colourOf(id)), ` ${brief(timeline.scores.get(id) ?? 0)}`),
    );
    fill(scores, ...standing);

    clearTimeout(timer);
    timer = 0;
    if (playing && !timeline.atEnd) {
      const gap = step ? steps[timeline.position].at_ms - step.at_ms : LONGEST_PAUSE_MS / 3;
      const ms = Math.min(gap, LONGEST_PAUSE_MS) / Number(speed.value);
      timer = setTimeout(() => show(timeline.position + 1, true), ms);
    }
    const label = timer ? "Pause" : "Play";
    if (playPause.title !== label) fill(playPause, icon(timer ? "pause" : "play"));
    playPause.title = playPause.ariaLabel = label;
  }

  function toggle() {
    show(timeline.atEnd ? 0 : timeline.position, timer === 0);
  }

  /** @param {number} by */
  const skip = (by) => show(timeline.position + by, false);
  /** @param {number} by */
  const hasten = (by) =>
    (speed.selectedIndex = clamp(speed.selectedIndex + by, 0, SPEEDS.length - 1));
  slider.addEventListener("input", () => show(slider.valueAsNumber, false));

  const file = URL.createObjectURL(
    new Blob([JSON.stringify(replay)], { type: "application/json" }),
  );
  const download = { href: file, download: `${room}-${game}.json`, "aria-label": "Download" };
  const stage = h("div", { class: "stage" }, view.canvas, race.element);
  const dialog = openDialog(
    `Replay of game ${game}`,
    !isRace && scores,
    stage,
    h("p", { class: "caption" }, caption, time),
    h(
      "div",
      { class: "transport" },
      iconButton("back", "Step back", () => skip(-1)),
      playPause,
      iconButton("forward", "Step forward", () => skip(1)),
      track,
      speed,
      h("a", { class: "button plain square", title: "Download", ...download }, icon("download")),
    ),
  );
  dialog.classList.add("replay");
  dialog.querySelector("h2")?.after(reviewSwitch);

  /** @type {Record<string, () => unknown>} */
  const keys = {
    " ": toggle,
    ArrowLeft: () => skip(-1),
    h: () => skip(-1),
    ArrowRight: () => skip(1),
    l: () => skip(1),
    "+": () => hasten(1),
    "=": () => hasten(1),
    "-": () => hasten(-1),
    Home: () => show(0, false),
    End: () => show(steps.length, false),
    v: toggleReview,
    n: () => reviewer?.jump(1),
    p: () => reviewer?.jump(-1),
    q: () => dialog.close(),
  };
  dialog.addEventListener("keydown", (event) => {
    const onButton = event.key === " " && event.target !== slider && event.target !== dialog;
    // The arrows by themselves step through the game.
    const step = (event.shiftKey || !event.key.startsWith("Arrow")) && STEPS[keyOf(event)];
    const run = reviewer && step ? () => reviewer?.pointBy(...step) : keys[keyOf(event)];
    if (!run || onButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
  });
  dialog.addEventListener("close", () => {
    clearTimeout(timer);
    view.dispose();
    race.dispose();
    URL.revokeObjectURL(file);
  });
  show(0, true);
  if (review) toggleReview();
}
