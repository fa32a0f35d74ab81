// Which games have a review.

import { MAX_VIEW_SIDE } from "../game/rules.js";

/** @import { GameSettings } from "../../protocol.js" */

/** @param {GameSettings} settings */
export const hasReview = ({ mode, rows, cols }) =>
  mode !== "flags" && Math.max(rows, cols) <= MAX_VIEW_SIDE;
