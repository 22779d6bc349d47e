import { rmSync } from "node:fs";
import { join } from "node:path";
import { createProfile, outsideEditor } from "../../../scripts/editor/profile.mjs";
import { folderWith, writeFiles } from "../scratch";

const STEADY = {
  // Makes the theme follow the colour scheme that Playwright emulates.
  "window.autoDetectColorScheme": true,
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
  "files.autoSave": "off",
  "files.eol": "\n",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.accessibilitySupport": "off",
  "workbench.reduceMotion": "on",
};

// Each of these would lead a test to the developer's own saved tasks or settings.
const PERSONAL = /^(XDG_(CONFIG|DATA|STATE)_HOME|CODEX_|CLAUDE_|OPENCLAW_)/;

/** A scratch workspace, home folder and profile for one run of the editor. */
export function createSandbox({ files = {}, homeFiles = {}, settings = {}, env = {} } = {}) {
  const folder = folderWith();
  const [workspace, home] = [join(folder, "project"), join(folder, "home")];
  writeFiles(workspace, files);
  writeFiles(home, homeFiles);
  const inherited = Object.entries(outsideEditor(process.env)).filter(([name]) => !PERSONAL.test(name));
  const flags = createProfile(folder, { ...STEADY, ...settings });
  return {
    folder,
    workspace,
    home,
    env: { ...Object.fromEntries(inherited), HOME: home, USERPROFILE: home, ...env },
    desktopFlags: [...flags, "--use-inmemory-secretstorage", "--use-mock-keychain"],
    codeServerFlags: [...flags, "--auth=none", `--config=${join(folder, "code-server.yaml")}`],
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }),
  };
}
