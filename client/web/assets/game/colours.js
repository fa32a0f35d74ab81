// Which colour each player has.

/** As many as theme.css has `--player-N`. */
export const PLAYER_COLOURS = 8;

/**
 * Colours go round in order of seating, so the first eight players all differ.
 * @param {{ id: number }[]} players oldest seat first
 * @param {number} id
 */
export function colourOf(players, id) {
  const seat = players.findIndex((player) => player.id === id);
  return (seat < 0 ? id : seat) % PLAYER_COLOURS;
}
