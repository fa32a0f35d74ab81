// The server's addresses, found from this file's own, so that a proxy's path prefix just works.

/** @import { Daily, GameList, Lesson, Profile, Replay, Review, RoomList, StepOdds } from "../../protocol.js" */

/**
 * @typedef {{ path: string, token: string | null }} Source where a replay is, and what opens it
 * @typedef {{ link: string, loopback: boolean, qr: string[] }} QrLink
 * @typedef {{ locked: boolean, removed?: boolean, private?: boolean, open_seats?: string[] }} Access
 */

/** After this long, a form that may be the wrong one is better than none. */
const LOOKUP_TIMEOUT_MS = 5_000;

/** This file is ROOT/assets/VERSION/net/routes.js. */
export const lobbyUrl = new URL("../../../", import.meta.url).href;

/** The page's address below the server's own: nothing in the lobby, and `r/ROOM` in a room. */
export const currentPath = () => location.pathname.slice(new URL(lobbyUrl).pathname.length);

/** @returns {string | undefined} the room that the page's address names */
export const currentRoom = () => /^r\/([\w-]{1,32})\/?$/.exec(currentPath())?.[1].toLowerCase();

/** @returns {string | undefined} the room in a link that came with the punctuation around it */
export function intendedRoom() {
  // Of escapes, only ASCII and typographic marks go: `café` is no link to `caf`.
  const path = currentPath().replace(/%[0-7][\da-f]|%E2%80%\w\w/gi, " ");
  return /^(?:r\/)?[^\w%-]*([\w-]{1,32})[^\w%-]*$/i.exec(path)?.[1].toLowerCase();
}

/** @param {string} room */
export const roomUrl = (room) => `${lobbyUrl}r/${room}`;

/** @param {string} room */
export const socketUrl = (room) => `${lobbyUrl.replace(/^http/, "ws")}ws/${room}`;

/** @returns {Promise<Lesson>} */
export const fetchLesson = () => fetchJson("api/lesson", {});

/** @returns {Promise<RoomList>} */
export const fetchRooms = () => fetchJson("api/rooms", {});

/** @returns {Promise<{ room: string }>} the public race that is about to begin */
export const fetchNextRace = () => fetchJson("api/race", {});

/**
 * @param {string} room
 * @returns {Promise<QrLink>}
 */
export const fetchInvitation = (room) =>
  fetchJson(`api/rooms/${room}/invitation?via=${encodeURIComponent(lobbyUrl)}`, {});

/**
 * @param {string} room
 * @param {string | null} token of a seat or a spectator, or the profile of a daily board
 * @returns {Promise<Access | null>} for its holder; null if there is no such room
 */
export async function lookUpRoom(room, token) {
  const signal = AbortSignal.timeout(LOOKUP_TIMEOUT_MS);
  const response = await fetch(`${lobbyUrl}api/rooms/${room}`, {
    headers: bearer(token),
    cache: "no-store",
    signal,
  });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {string} room
 * @param {number} game
 * @param {string | null} token a seat's token, which a locked room wants
 * @returns {Source}
 */
export const sourceOf = (room, game, token) => ({
  path: `api/rooms/${room}/replays/${game}`,
  token,
});

/** @type {(source: Source) => Promise<Replay>} */
export const fetchReplay = ({ path, token }) => fetchJson(path, bearer(token));

/** @type {(source: Source) => Promise<Review>} */
export const fetchReview = ({ path, token }) => fetchJson(`${path}/review`, bearer(token));

/** @type {(source: Source, query: string) => Promise<StepOdds>} */
export const fetchOdds = ({ path, token }, query) =>
  fetchJson(`${path}/odds?${query}`, bearer(token));

/** @type {(secret: string | null, date?: string) => Promise<Daily>} */
export const fetchDaily = (secret, date) =>
  fetchJson(`api/daily${date ? `?date=${date}` : ""}`, bearer(secret));

/** @type {(secret: string) => Promise<QrLink>} */
export const fetchCode = (secret) =>
  fetchJson(`api/me/code?via=${encodeURIComponent(lobbyUrl)}`, bearer(secret));

/**
 * @param {string | null} secret
 * @param {number | null} before the `next` of an earlier answer
 * @returns {Promise<Profile | null>} null if the server knows no such profile
 */
export const fetchProfile = async (secret, before = null) =>
  (await askAsProfile("GET", `api/me${before ? `?before=${before}` : ""}`, secret))?.json() ?? null;

/** @type {(secret: string, site: string) => Promise<unknown>} */
export const askForCookie = (secret, site) =>
  askAsProfile("PUT", `api/me/cookie?site=${site}`, secret);

/** @param {string} secret */
export const forgetProfile = (secret) => askAsProfile("DELETE", "api/me", secret);

/**
 * @param {string} method
 * @param {string} path
 * @param {string | null} secret
 */
async function askAsProfile(method, path, secret) {
  if (!secret) return null;
  const response = await fetch(lobbyUrl + path, {
    method,
    headers: bearer(secret),
    cache: "no-store",
  });
  if (response.status === 401) return null;
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} room
 * @param {number | null} before the `next` of the last page
 * @param {string | null} token
 * @returns {Promise<GameList>}
 */
export const fetchGames = (room, before, token) =>
  fetchJson(`api/rooms/${room}/games${before ? `?before=${before}` : ""}`, bearer(token));

/**
 * @param {string | null} token
 * @returns {Record<string, string>}
 */
const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 */
async function fetchJson(path, headers) {
  const response = await fetch(lobbyUrl + path, { headers, cache: "no-store" });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
