// Random choices that a seed repeats.

/** @param {number} state */
export function seeded(state) {
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  /** @param {number} count */
  const below = (count) => Math.floor(random() * count);
  /** @type {<T>(...choices: T[]) => T} */
  const pick = (...choices) => choices[below(choices.length)];
  return { random, below, pick };
}
