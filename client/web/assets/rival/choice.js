// The move that a fair, casual player would make in versus or flags.
//
// It reads one number or two at a time, as people do. `cosweep bot` has the full solver.

import { cellsOf, whole, widen } from "../game/geometry.js";

/** @import { Pos } from "../../protocol.js" */
/** @import { Mirror } from "../game/mirror.js" */

/**
 * @typedef {{ hidden: number[], mines: number }} Clue so many mines are among these cells
 * @typedef {{ pos: Pos, claim: boolean, sure: boolean }} Choice
 */

/**
 * @param {Mirror} mirror of a game with a hidden cell left
 * @param {Pos} from among equally good cells, the nearest to this one wins
 * @returns {Choice}
 */
export function choose(mirror, from) {
  const { grid, settings, minesLeft } = mirror;
  const hidden = cellsOf(whole(settings)).filter((pos) => grid.char(pos) === "E");
  const risks = risksOf(cluesOf(mirror));
  const hunts = settings.mode === "flags";
  const rated = hidden.map((pos) => {
    const risk = risks.get(pos.row * settings.cols + pos.col) ?? minesLeft / hidden.length;
    const doubt = hunts || risk === 1 ? 1 - risk : risk;
    return { pos, risk, doubt, distance: Math.hypot(pos.row - from.row, pos.col - from.col) };
  });
  const best = rated.reduce((a, b) => ((a.doubt - b.doubt || a.distance - b.distance) > 0 ? b : a));
  return { pos: best.pos, claim: !hunts && best.risk === 1, sure: best.doubt === 0 };
}

/**
 * @param {Mirror} mirror
 * @returns {Clue[]}
 */
function cluesOf({ grid, settings }) {
  const numbers = cellsOf(whole(settings)).filter((pos) => /[1-8]/.test(grid.char(pos)));
  return numbers.map((pos) => {
    const around = cellsOf(widen(settings, pos, 1));
    const hidden = around.filter((cell) => grid.char(cell) === "E");
    // In these modes a flag is a mine that the server has confirmed.
    const found = around.filter((cell) => "FX".includes(grid.char(cell)));
    return {
      hidden: hidden.map(({ row, col }) => row * settings.cols + col),
      mines: Number(grid.char(pos)) - found.length,
    };
  });
}

/**
 * @param {Clue[]} clues
 * @returns {Map<number, number>} 0 or 1 where proved, else a rough chance of a mine
 */
function risksOf(clues) {
  /** @type {Map<number, Clue[]>} */
  const touching = new Map();
  for (const clue of clues) {
    for (const cell of clue.hidden) touching.set(cell, [...(touching.get(cell) ?? []), clue]);
  }
  const risks = new Map();
  for (const [cell, near] of touching) {
    const shares = near.map(({ hidden, mines }) => mines / hidden.length);
    risks.set(cell, shares.includes(0) ? 0 : Math.max(...shares));
  }
  for (const near of touching.values()) {
    for (const a of near) {
      for (const b of near) {
        const onlyA = a.hidden.filter((cell) => !b.hidden.includes(cell));
        if (a.mines - b.mines !== onlyA.length) continue;
        // `a` needs all its own cells for mines, and all of `b`'s mines among the shared ones.
        for (const cell of onlyA) risks.set(cell, 1);
        for (const cell of b.hidden) if (!a.hidden.includes(cell)) risks.set(cell, 0);
      }
    }
  }
  return risks;
}
