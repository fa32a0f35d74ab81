// How a race stands, in order and in words. Places and times are the server's.

import { duration } from "../ui/format.js";

/** @import { Racer } from "../../protocol.js" */

/** @typedef {Pick<Racer, "progress" | "seconds"> & { out?: boolean }} Effort */

/**
 * Whoever has no place comes last.
 * @param {{ place?: number | null }} a
 * @param {{ place?: number | null }} b
 */
export const byPlace = (a, b) => (a.place ?? 1e9) - (b.place ?? 1e9);

/**
 * The leaders, with this page's own racer in the last place if need be.
 * @template {{ id: number, place: number }} T
 * @param {T[]} racers
 * @param {number} you
 * @param {number} most
 */
export function leadersAndYou(racers, you, most) {
  const ranked = racers.toSorted(byPlace);
  const own = ranked.slice(most).find(({ id }) => id === you);
  return own ? [...ranked.slice(0, most - 1), own] : ranked.slice(0, most);
}

/**
 * Never rounds up, so that 100% is for a finisher.
 * @param {number} progress
 */
export const wholePercent = (progress) => Math.floor(progress * 100 + 1e-9);

/** @param {Effort} racer */
export const resultOf = ({ progress, seconds }) =>
  typeof seconds === "number" ? duration(seconds) : `${wholePercent(progress)}%`;
