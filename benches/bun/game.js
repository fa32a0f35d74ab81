// One coop game on a given layout, with unlimited lives. A cell is `row * cols + col`.

const [E, B, F, X, M, ZERO] = [..."EBFXM0"].map((letter) => letter.charCodeAt(0));
const MINE = 9;
/** Repeating this many unchanged cells is shorter than starting another run. */
const BRIDGE = 4;

/** @typedef {{ rows: number, cols: number, layout: [number, number][] }} Settings */

export class Game {
  /** @type {"waiting" | "playing" | "won"} */
  status = "waiting";
  revealed = 0;
  flags = 0;
  mines = 0;

  /** @param {Settings} settings */
  constructor({ rows, cols, layout }) {
    this.rows = rows;
    this.cols = cols;
    this.board = Buffer.alloc(rows * cols, E);
    /** The mines around each cell; MINE or more on a mine. */
    this.near = new Uint8Array(rows * cols);
    for (const [row, col] of layout) {
      const cell = row * cols + col;
      if (this.near[cell] >= MINE) continue;
      this.around(cell, (neighbour) => this.near[neighbour]++);
      this.near[cell] = MINE;
      this.mines++;
    }
  }

  restart() {
    this.board.fill(E);
    this.status = "waiting";
    this.revealed = 0;
    this.flags = 0;
  }

  /**
   * @param {number} cell
   * @param {(cell: number) => void} visit
   */
  around(cell, visit) {
    const { rows, cols } = this;
    const row = (cell / cols) | 0;
    const col = cell % cols;
    for (let r = Math.max(row - 1, 0); r <= row + 1 && r < rows; r++) {
      for (let c = Math.max(col - 1, 0); c <= col + 1 && c < cols; c++) visit(r * cols + c);
    }
  }

  /**
   * @param {number} cell
   * @param {{ score: number }} mover
   * @returns {number[]} the cells that changed
   */
  reveal(cell, mover) {
    const { board, near } = this;
    if (board[cell] !== E) return [];
    this.status = "playing";
    if (near[cell] >= MINE) {
      board[cell] = X;
      return [cell];
    }
    /** @type {number[]} */
    const changed = [];
    const open = (/** @type {number} */ next) => {
      if (board[next] === F) this.flags--;
      else if (board[next] !== E) return;
      board[next] = near[next] ? ZERO + near[next] : B;
      changed.push(next);
    };
    open(cell);
    for (let i = 0; i < changed.length; i++) {
      if (near[changed[i]] === 0) this.around(changed[i], open);
    }
    mover.score++;
    this.revealed += changed.length;
    if (this.revealed === board.length - this.mines) this.win(changed);
    return changed;
  }

  /** @param {number[]} changed gains the mines that are now shown */
  win(changed) {
    this.status = "won";
    for (let cell = 0; cell < this.board.length; cell++) {
      if (this.board[cell] !== E) continue;
      this.board[cell] = M;
      changed.push(cell);
    }
  }

  /**
   * @param {number} cell
   * @param {boolean} on
   * @returns {number[]} the cells that changed
   */
  flag(cell, on) {
    if (this.board[cell] !== (on ? E : F)) return [];
    this.board[cell] = on ? F : E;
    this.flags += on ? 1 : -1;
    return [cell];
  }

  /**
   * The `cells` of a diff.
   * @param {number[]} cells sorted in place
   */
  runs(cells) {
    const { board, cols } = this;
    if (cells.length > 1) cells.sort((a, b) => a - b);
    const runs = [];
    let i = 0;
    while (i < cells.length) {
      const start = cells[i++];
      const row = (start / cols) | 0;
      let end = start + 1;
      while (i < cells.length && cells[i] <= end + BRIDGE && cells[i] < (row + 1) * cols) {
        end = cells[i++] + 1;
      }
      const text =
        end - start === 1
          ? String.fromCharCode(board[start])
          : board.toString("latin1", start, end);
      runs.push([row, start % cols, text]);
    }
    return runs;
  }

  /** The `board` of a state. */
  lines() {
    const { rows, cols } = this;
    const text = this.board.toString("latin1");
    return Array.from({ length: rows }, (_, row) => text.slice(row * cols, (row + 1) * cols));
  }
}
