import { existsSync } from "node:fs";

/** Debian's Chromium, or the browser that CHROMIUM names. None is ever downloaded. */
export const chromiumPath = process.env.CHROMIUM || ["/usr/bin/chromium"].find((path) => existsSync(path));

/** Debian's Firefox, or the one that FIREFOX names. */
export const firefoxPath = process.env.FIREFOX || ["/usr/bin/firefox-esr"].find((path) => existsSync(path));

/** For the test of the page behind a proxy. */
export const nginxPath = ["/usr/sbin/nginx"].find((path) => existsSync(path));
