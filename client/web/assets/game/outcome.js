// What every screen shows of an ended game.

/** @import { Summary } from "../../protocol.js" */

/**
 * A race's clock runs on through the overtime, so its time is the winner's.
 * @param {Summary} summary
 */
export const timeOf = ({ players, seconds }) =>
  players.find(({ place }) => place === 1)?.seconds ?? seconds;
