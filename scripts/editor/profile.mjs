import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.enableExperiments": false,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "git.openRepositoryInParentFolders": "never",
};

/** Makes `folder` an editor profile apart from the user's own, and returns the flags that select it. */
export function createProfile(folder, settings = {}) {
  mkdirSync(join(folder, "data/User"), { recursive: true });
  writeFileSync(join(folder, "data/User/settings.json"), JSON.stringify({ ...QUIET, ...settings }, null, 2));
  return [`--user-data-dir=${join(folder, "data")}`, `--extensions-dir=${join(folder, "extensions")}`];
}

/** Adds the small extension that opens the folder's tasks.md in a window that has no tabs. */
export function addGreeter(profile) {
  cpSync(new URL("greeter", import.meta.url), join(profile, "extensions/orchplan.greeter-1.0.0"), { recursive: true });
  // Without its list of extensions, VS Code takes all that it finds in the folder.
  rmSync(join(profile, "extensions/extensions.json"), { force: true });
}

/** Run from a terminal inside VS Code, a child would otherwise hand its work to that window. */
export function outsideEditor(env) {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^(VSCODE_|ELECTRON_RUN_AS_NODE)/.test(name)));
}
