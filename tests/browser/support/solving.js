// Plays small dealt boards by what can be seen of them.

import { Friend } from "./friend.js";

/** @import { Server } from "./server.js" */

/**
 * The hidden cells around each number, and how many of them are mines.
 * @param {string[]} board
 */
function clues(board) {
  return board.flatMap((line, row) =>
    [...line.matchAll(/[1-8]/g)].map(({ 0: digit, index: col }) => {
      const around = [-1, 0, 1].flatMap((down) =>
        [-1, 0, 1].map((right) => [row + down, col + right]),
      );
      /** @param {string} chars */
      const cells = (chars) => around.filter(([r, c]) => chars.includes(board[r]?.[c] ?? "?"));
      return { cells: cells("E").map(String), mines: Number(digit) - cells("FX").length };
    }),
  );
}

/**
 * By one number, or by what one has beyond another.
 * @param {string[]} board
 */
export function nextMove(board) {
  const all = clues(board).filter(({ cells }) => cells.length > 0);
  for (const clue of all) {
    for (const other of [{ cells: [""], mines: 0 }, ...all]) {
      const own = clue.cells.filter((cell) => !other.cells.includes(cell));
      const isWithin = other.mines === 0 || other.cells.every((cell) => clue.cells.includes(cell));
      if (own.length > 0 && clue.mines - other.mines === own.length)
        return { cell: own[0], isMine: true };
      if (own.length > 0 && isWithin && clue.mines === other.mines)
        return { cell: own[0], isMine: false };
    }
  }
  const row = board.findIndex((line) => line.includes("E"));
  return { cell: `${row},${board[row].indexOf("E")}`, isMine: false };
}

/**
 * Finds the mines of today's beginner board, by playing it under another profile.
 * @param {Server} server
 * @returns {Promise<string[]>} the cleared board, with `F`, `M` or `X` for a mine
 */
export async function scoutDaily(server) {
  const join = { name: "scout", profile: "s".repeat(32) };
  const scout = await Friend.join(server, "scout", { ...join, create: { daily: "beginner" } });
  scout.send({ type: "start" });
  return (await playOut(scout)).board;
}

/** @param {Friend} scout */
export async function playOut(scout) {
  for (;;) {
    const state = await scout.state();
    const { board, status, frozen } = state;
    if (status === "won" || status === "lost") return state;
    // Within the limit of rate, too.
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (status !== "playing" || frozen.length > 0) continue;
    const { cell, isMine } = nextMove(board);
    const [row, col] = cell.split(",").map(Number);
    scout.send(isMine ? { type: "flag", row, col, on: true } : { type: "reveal", row, col });
  }
}
