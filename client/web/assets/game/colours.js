// Which colour each player has.

/** As many as theme.css has `--player-N`. */
export const PLAYER_COLOURS = 12;

/** A player keeps a colour, whoever comes or goes, and twelve players all differ. */
export class Colours {
  /** @type {Map<number, number>} */
  #given = new Map();

  /**
   * The id chooses where it can, so that other pages and a reload agree.
   * @param {number} id
   */
  of(id) {
    let colour = this.#given.get(id);
    if (colour !== undefined) return colour;
    const taken = [...this.#given.values()];
    /** @param {number} candidate */
    const users = (candidate) => taken.filter((it) => it === candidate).length;
    const all = Array.from({ length: PLAYER_COLOURS }, (_, i) => (id - 1 + i) % PLAYER_COLOURS);
    colour = all.reduce((best, candidate) => (users(candidate) < users(best) ? candidate : best));
    this.#given.set(id, colour);
    return colour;
  }

  /**
   * Frees the colours of those who have left. During a game they still mark their cells.
   * @param {{ id: number }[]} players
   */
  keepOnly(players) {
    this.#given = new Map([...this.#given].filter(([id]) => players.some((it) => it.id === id)));
  }
}
