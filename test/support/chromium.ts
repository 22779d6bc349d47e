import { chromium } from "playwright-core";
import { program } from "../../scripts/programs.mjs";

/** A headless Chromium that can reach loopback and nothing else. */
export function launchChromium() {
  return chromium.launch({
    executablePath: program("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}
