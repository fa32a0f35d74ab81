// The offer of the lesson, which is loaded only when someone takes it.

import { fetchLesson } from "../net/routes.js";
import { lastName, StoredValue } from "../net/storage.js";
import { button } from "../ui/dom.js";
import { openLater } from "../ui/later.js";

/** @type {StoredValue<boolean>} */
const hasLearnt = new StoredValue("localStorage", "lesson");

/**
 * @param {string} ending what the lesson's last button says
 * @param {() => unknown} then called once that is pressed
 */
export function startLesson(ending, then) {
  const loading = Promise.all([import("./lesson.js"), fetchLesson()]);
  return openLater(loading, ([{ openLesson }, lesson]) => {
    if (document.querySelector("dialog.lesson")) return;
    openLesson(lesson, ending, () => {
      hasLearnt.write(true);
      then();
    });
  });
}

/**
 * A button for someone's first visit, and nothing for anyone else.
 * @param {string} ending
 * @param {() => unknown} then
 */
export function offerLesson(ending, then) {
  if (hasLearnt.read() || lastName.read()) return null;
  const take = () =>
    startLesson(ending, () => {
      offer.remove();
      then();
    });
  const offer = button("plain offer", take, "New to Minesweeper? Learn it in a minute");
  return offer;
}
