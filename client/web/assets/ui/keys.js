// Which key was pressed, whatever the keyboard's state.

/** @type {Record<string, [rows: number, cols: number]>} the keys that move a cursor */
export const STEPS = {
  ArrowLeft: [0, -1],
  ArrowDown: [1, 0],
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  h: [0, -1],
  j: [1, 0],
  k: [-1, 0],
  l: [0, 1],
};

/**
 * A letter in lower case, so that Caps Lock changes nothing. In another alphabet, the Latin letter
 * that shares the key.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const latin = /^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  return latin.length === 1 ? latin.toLowerCase() : latin;
}
