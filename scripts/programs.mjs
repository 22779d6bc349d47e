// Finds the programs that tests and `npm start` need, and installs one that is missing where that is possible.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { lockSync } from "proper-lockfile";
import which from "which";
import { root } from "./project.mjs";

/** Shared by every checkout. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "orchplan");

const LONGEST_INSTALL = 600_000;

const PROGRAMS = {
  chromium: {
    // The shell has no window around a page, which halves the processor time of the browser's tests.
    names: ["chromium-headless-shell", "google-chrome", "chromium", "chromium-browser"],
    paths: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "C:/Program Files/Google/Chrome/Application/chrome.exe",
      "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
    ],
    debian: "chromium-headless-shell",
    download: playwrightChromium,
  },
  "code-server": { conda: "code-server=4.114.0" },
  crontab: { debian: "cron" },
  dash: { debian: "dash" },
  magick: { names: ["magick", "convert-im6"], debian: "imagemagick", conda: "imagemagick" },
  nvim: { debian: "neovim", conda: "nvim" },
  "pre-commit": { conda: "pre-commit=4.5.1" },
  sqlite3: { debian: "sqlite3", conda: "sqlite" },
  "systemd-analyze": { debian: "systemd" },
  wine: { debian: "wine wine64" },
};

export const onPath = (name) => which.sync(name, { nothrow: true }) ?? undefined;

const variableFor = (name) => `ORCHPLAN_${name.toUpperCase().replace("-", "_")}`;

/** The path of one of `PROGRAMS` if it is already here. */
export function installed(name) {
  const { names = [name], paths = [] } = PROGRAMS[name];
  return process.env[variableFor(name)] ?? names.map(onPath).find(Boolean) ?? paths.find(existsSync);
}

/** The path of one of `PROGRAMS`, installed first if need be. */
export function program(name) {
  const found = installed(name);
  if (found) return found;
  const { debian, conda, download } = PROGRAMS[name];
  if (debian && process.getuid?.() === 0 && onPath("apt-get")) {
    asOnlyInstaller("apt", () => {
      install("apt-get", "update", "-qq");
      install("apt-get", "install", "-qq", "--no-install-recommends", ...debian.split(" "), "fonts-dejavu-core");
    });
    return installed(name);
  }
  if (conda && onPath("micromamba")) return join(condaPackage(conda), "bin", name);
  if (download) return download();
  const hint = debian
    ? `On Debian and Ubuntu: sudo apt-get install ${debian}`
    : "With micromamba on PATH, that is automatic.";
  throw new Error(`${name} is needed and was not found. Install it, or set ${variableFor(name)} to its path. ${hint}`);
}

/** The folder that holds a conda-forge package such as `nodejs=24`; its programs are in `bin`. */
export function condaPackage(spec) {
  return cached(spec.replace("=", "-"), (folder) => {
    if (!onPath("micromamba")) throw new Error(`${spec} is needed, and installing it takes micromamba on PATH.`);
    install("micromamba", "create", "--quiet", "--yes", "--prefix", folder, "--channel", "conda-forge", spec);
  });
}

/** A folder in the cache that `fill` creates once. One left by an interrupted run is made again. */
export function cached(name, fill) {
  const folder = join(cacheFolder, name);
  const complete = join(folder, ".complete");
  if (existsSync(complete)) return folder;
  return asOnlyInstaller(name, () => {
    if (existsSync(complete)) return folder;
    rmSync(folder, { recursive: true, force: true });
    fill(folder);
    writeFileSync(complete, "");
    return folder;
  });
}

/** Test processes and checkouts run side by side, and must not install one thing at once. */
function asOnlyInstaller(name, work) {
  mkdirSync(cacheFolder, { recursive: true });
  for (;;) {
    try {
      // An install blocks the event loop, so nothing renews the lock. It goes when this process ends.
      const release = lockSync(join(cacheFolder, name), { realpath: false, stale: LONGEST_INSTALL });
      try {
        return work();
      } finally {
        release();
      }
    } catch (error) {
      if (error.code !== "ELOCKED") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    }
  }
}

function playwrightChromium() {
  const cli = join(root, "node_modules/playwright-core/cli.js");
  if (!existsSync(chromium.executablePath())) install(process.execPath, cli, "install", "chromium");
  return chromium.executablePath();
}

function install(command, ...args) {
  console.error(`> ${command} ${args.join(" ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execFileSync(command, args, { env, stdio: ["ignore", "ignore", "inherit"] });
}
