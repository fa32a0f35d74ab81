// The secret under which the server keeps this browser's records.
//
// Safari deletes all that a site's scripts have stored after seven days without a visit, and spares
// a cookie that the server has set. So there is a copy in one, which only this page ever reads.

import { askForCookie, lobbyUrl } from "./routes.js";
import { StoredValue } from "./storage.js";

/** @type {StoredValue<string>} */
export const storedProfile = new StoredValue("localStorage", "profile");

/** Cookies know no ports, and this one no paths, so its name tells a host's servers apart. */
const SITE = lobbyUrl.replace(/^\w+:\/\/[^:/]*/, "").replace(/\W/g, "_");
const COOKIE = `__Host-cosweep${SITE}`;
/** Over plain http, any port of the host would be sent the cookie, and any subdomain could set it. */
const hasCookies = location.protocol === "https:";
let isKept = false;

/** Brings back a profile that the browser has cleared, and renews the copy of one that it has. */
export function restoreProfile() {
  if (hasCookies && !storedProfile.read()) {
    const copy = document.cookie.split("; ").find((it) => it.startsWith(`${COOKIE}=`));
    storedProfile.write(secretIn(copy?.slice(COOKIE.length + 1) ?? "") ?? null);
  }
  keepProfile();
}

/** Has the server set the copy, once for each page. */
export function keepProfile() {
  const secret = storedProfile.read();
  if (!hasCookies || !secret || isKept) return;
  isKept = true;
  askForCookie(secret, SITE).catch(() => (isKept = false));
}

export function dropProfile() {
  storedProfile.write(null);
  document.cookie = `${COOKIE}=; Max-Age=0; Path=/; Secure`;
}

/** @param {number} length */
export const randomHex = (length) =>
  [...crypto.getRandomValues(new Uint8Array(length))].map((it) => (it & 15).toString(16)).join("");

/** Made at need. Null where storage is blocked, since it would be lost with the page. */
export function profileSecret() {
  if (!storedProfile.read()) storedProfile.write(randomHex(32));
  return storedProfile.read();
}

/**
 * @param {string} code the link that carries a profile, or its last part
 * @returns {string | undefined}
 */
export const secretIn = (code) => /(?:^|#profile=)([\w-]{32,128})$/.exec(code.trim())?.[1];
