// Scripted players, who make only moves that the open cells prove.

import { setTimeout as sleep } from "node:timers/promises";
import { nextMove } from "../../tests/browser/support/solving.js";

/** @import { Friend } from "../../tests/browser/support/friend.js" */

/**
 * @param {Friend} player
 * @param {number} share of the board to have open
 * @param {number} pauseMs between moves
 */
export async function playUntil(player, share, pauseMs) {
  for (;;) {
    const { board, revealed, settings, frozen } = await player.state();
    if (revealed >= share * (settings.rows * settings.cols - settings.mines)) return;
    const { cell, isMine } = nextMove(board);
    const [row, col] = cell.split(",").map(Number);
    if (frozen.length === 0)
      player.send(isMine ? { type: "flag", row, col, on: true } : { type: "reveal", row, col });
    await sleep(pauseMs);
  }
}

/** @param {Friend} player who plays on up to the next mine, and opens it */
export async function hitMine(player) {
  for (let isMine = false; !isMine; await sleep(100)) {
    const move = nextMove((await player.state()).board);
    const [row, col] = move.cell.split(",").map(Number);
    player.reveal(row, col);
    isMine = move.isMine;
  }
}
