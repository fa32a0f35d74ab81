// The line under the board, which says what the game is waiting for.

import { Lane } from "../../race/lane.js";
import { byPlace, leadersAndYou } from "../../race/ranking.js";
import { arrange, button, h, setText } from "../../ui/dom.js";
import { countdown, duration, place } from "../../ui/format.js";
import { headline } from "../panels/result-text.js";

/** @import { Mirror } from "../../game/mirror.js" */
/** @import { BoardController } from "../play/board-controller.js" */

/** @typedef {{ text: string, tone?: "good" | "bad" | "hint" | "you", ms?: number }} Line */

/** As many as fit under a line of text. */
const LANES = 4;

export class StatusLine {
  #text = h("span", { role: "status" });
  // Outside the live region, or a screen reader would read out every second.
  #timer = h("b");
  #lanes = Array.from({ length: LANES }, () => new Lane());
  #leaders = h("div", { class: "leaders" });
  /** @type {(() => void) | null} */
  #explain = null;
  #why = button("why", () => this.#explain?.(), "Why?");
  #line = h("p", {}, this.#text, this.#timer);
  element = h("div", { class: "status-line" }, this.#line, this.#leaders);

  /** @param {BoardController} board */
  update(board) {
    const { text, tone = "", ms } = lineFor(board);
    if (text !== this.#text.textContent) this.element.scrollTop = 0;
    setText(this.#text, text);
    setText(this.#timer, ms === undefined ? "" : countdown(ms));
    if (this.element.dataset.tone !== tone) this.element.dataset.tone = tone;
    // After the end, the result has the offer.
    this.#explain = board.mirror.ended ? null : board.why.offer(board.mirror);
    // The keys go back to the board, and not to the page, when the button goes.
    if (!this.#explain && document.activeElement === this.#why) board.view.canvas.focus();
    if (!this.#explain) this.#why.remove();
    else if (!this.#why.isConnected) this.#line.append(this.#why);
    this.#showLeaders(board.mirror);
  }

  /** @param {Mirror} mirror */
  #showLeaders({ entrants, you, stillPlays }) {
    const leaders = stillPlays && entrants.length > 1 ? leadersAndYou(entrants, you, LANES) : [];
    const lanes = this.#lanes.slice(0, leaders.length);
    lanes.forEach((lane, i) => lane.update(leaders[i]));
    this.#leaders.hidden = lanes.length === 0;
    arrange(
      this.#leaders,
      lanes.map(({ element }) => element),
    );
  }
}

/**
 * @param {BoardController} board
 * @returns {Line}
 */
function lineFor({ mirror, hint, why, following, pointing, view }) {
  const { me, state, summary, you } = mirror;
  if (state.paused) return { text: "The game is paused." };
  if (pointing) return { text: "Choose a cell to point at.", tone: "you" };
  if (why.answer) return { text: why.answer.because, tone: "hint" };
  if (summary) {
    const glad = summary.winners.length === 0 || summary.winners.includes(you);
    const tone = summary.status === "lost" ? "bad" : glad ? "good" : undefined;
    return { text: headline(summary, you), tone };
  }
  if (me?.benched || me?.sitting_out) return { text: whyNotPlaying(mirror) };
  if (mirror.startsInMs !== null) return { text: "The game starts in", ms: mirror.startsInMs };
  if (mirror.awaitsStart) return { text: beforeStart(mirror) };
  const overtime = mirror.overtimeMs ?? undefined;
  const seconds = mirror.racer(you)?.seconds;
  if (typeof seconds === "number") {
    const text = `You finished in ${duration(seconds)}. The rest have`;
    return { text, tone: "good", ms: overtime };
  }
  if (me && !mirror.stillPlays && !mirror.ended) return { text: "You are out of lives." };
  const frozenMs = mirror.frozenMs(you);
  if (frozenMs > 0) return { text: "You are frozen.", tone: "bad", ms: frozenMs };
  if (overtime !== undefined) {
    const first = mirror.entrants.toSorted(byPlace)[0]?.name ?? "Someone";
    return { text: `${first} has finished. Time left:`, tone: "you", ms: overtime };
  }
  if (why.ownMine) return { text: "You hit a mine.", tone: "bad" };
  if (hint) return { text: `${hint.risk === 0 ? "Safe. " : ""}${hint.because}`, tone: "hint" };
  if (state.turn === you)
    return { text: "Your turn: find a mine.", tone: "you", ms: mirror.turnMs };
  if (state.turn !== null)
    return { text: `${mirror.nameOf(state.turn)}'s turn.`, ms: mirror.turnMs };
  const [pointer, pos] = [...mirror.points].at(-1) ?? [];
  if (pos) return { text: `${mirror.nameOf(pointer)} points at ${place(pos)}.` };
  if (following !== null && mirror.mode !== "race") {
    const unseen = mirror.cursors.has(following) || !view.camera.pannable ? "" : ", once they move";
    return { text: `Following ${mirror.nameOf(following)}${unseen}.` };
  }
  const isSecret = mirror.mode === "race" && mirror.copies.size === 0;
  if (!me) return { text: `You are watching.${isSecret ? " The boards show at the end." : ""}` };
  if (state.status !== "waiting") return { text: "" };
  return {
    text: `Reveal any cell to begin.${mirror.settings.custom ? "" : " The first is safe."}`,
  };
}

/** @param {Mirror} mirror */
function whyNotPlaying({ me, told, state }) {
  if (me?.sit_out === "benched") return told.benched?.message ?? "The host has benched you.";
  if (me?.sit_out === "missed_turns") return "You missed two turns in a row, so you sit out.";
  if (me?.sitting_out) return "You are sitting out.";
  if (state.public_race) return "This race began without you.";
  return told.left_out?.message ?? "This game began without you. You are in the next one.";
}

/** @param {Mirror} mirror */
function beforeStart({ state, me, present, countdownMs }) {
  if (countdownMs !== null) return "Get ready…";
  if (state.settings.daily) return "Start when you are ready.";
  if (state.public_race) return "The race is about to begin.";
  if (state.permanent) return "The game starts once most are ready.";
  const host = state.players.find((player) => player.host)?.name ?? "a host";
  if (!me?.host) return `Waiting for ${host} to start the game.`;
  if (present.length < 2) return "Invite a friend or add a bot.";
  const friends = present.filter((player) => !player.host && !player.bot);
  const ready = friends.filter((player) => player.ready).length;
  if (ready === 0) return "Start when all are here.";
  return ready === friends.length ? "Everyone is ready." : `Ready: ${ready} of ${friends.length}.`;
}
