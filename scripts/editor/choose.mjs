import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, installed, onPath, program } from "../programs.mjs";

export const hasCodeServer = () =>
  Boolean(installed("code-server") || (process.platform !== "win32" && onPath("micromamba")));

/** The VS Code to use, as `{ desktop }` or `{ codeServer }`, each the path of an executable. */
export async function chooseEditor() {
  const hasScreen = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  const desktop = process.env.ORCHPLAN_VSCODE ?? (hasScreen ? installedDesktop() : undefined);
  if (desktop && !process.env.ORCHPLAN_CODE_SERVER) return { desktop };
  if (hasCodeServer()) return { codeServer: program("code-server") };
  if (!hasScreen) {
    throw new Error("VS Code needs a screen. Run this under xvfb-run, or put code-server or micromamba on PATH.");
  }
  return { desktop: await downloadAndUnzipVSCode({ cachePath: join(cacheFolder, "vscode") }) };
}

/** `code` on PATH is a script that detaches; the application itself lies one folder up from it. */
function installedDesktop() {
  const script = onPath("code");
  const besideScript = script ? ["code", "Code.exe"].map((name) => join(realpathSync(script), "../..", name)) : [];
  return [
    ...besideScript,
    "/usr/share/code/code",
    "/snap/code/current/usr/share/code/code",
    "/Applications/Visual Studio Code.app/Contents/MacOS/Code",
    "/Applications/Visual Studio Code.app/Contents/MacOS/Electron",
  ].find(existsSync);
}
