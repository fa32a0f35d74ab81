// Scripted players, who make only moves that the open cells prove.

import { setTimeout as sleep } from "node:timers/promises";
import { nextMove } from "../../tests/browser/support/solving.js";

/** @import { Friend } from "../../tests/browser/support/friend.js" */

/**
 * @param {Friend} player
 * @param {number} share to open, of the safe cells that are hidden now
 * @param {number} pauseMs between moves
 */
export async function playUntil(player, share, pauseMs) {
  const { revealed: before, settings } = await player.state();
  const goal = before + share * (settings.rows * settings.cols - settings.mines - before);
  for (;;) {
    const { board, revealed, frozen } = await player.state();
    if (revealed >= goal) return;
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
