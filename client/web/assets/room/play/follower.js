// Whom the camera follows.

/** @import { Mirror } from "../../game/mirror.js" */

/** A spectator who chose nobody moves on from a player who has been away this long. */
const AWAY_TIMEOUT_MS = 10_000;

export class Follower {
  /** @type {number | null} */
  player = null;
  /** A spectator follows whoever plays, until they choose for themselves. */
  automatic = true;
  /** @type {number | null} */
  #awaySince = null;

  /** @param {number | null} player */
  choose(player) {
    this.player = player;
    this.automatic = false;
  }

  /**
   * @param {Mirror} mirror
   * @param {boolean} pannable whether some of the board is out of sight
   */
  update(mirror, pannable) {
    const followed = mirror.player(this.player);
    if (!followed) this.player = null;
    const now = performance.now();
    this.#awaySince = followed?.connected === false ? (this.#awaySince ?? now) : null;
    const lost = !followed || now - (this.#awaySince ?? now) > AWAY_TIMEOUT_MS;
    if (!lost || !this.automatic || mirror.me || !pannable || mirror.mode === "race") return;
    const pointing = mirror.state.players.find((it) => it.connected && mirror.cursors.has(it.id));
    this.player = pointing?.id ?? this.player;
  }
}
