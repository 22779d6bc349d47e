import { resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import { execFileSync } from "node:child_process";
import { _electron } from "playwright-core";
import { chooseEditor } from "../../../scripts/editor/choose.mjs";
import { installInCodeServer, startCodeServer } from "../../../scripts/editor/codeServer.mjs";
import { program } from "../../../scripts/programs.mjs";
import { launchChromium } from "../chromium";
import { vsixFile } from "../packages";

/** Installs the packaged extension in the sandbox's clean editor, and opens that editor's window. */
export async function openWindow(sandbox, pageOptions) {
  const vsix = await vsixFile();
  const { desktop, codeServer } = await chooseEditor();
  return (desktop ? openDesktop : openCodeServer)(desktop ?? codeServer, vsix, sandbox, pageOptions);
}

async function openDesktop(executablePath, vsix, { desktopFlags, workspace, env }, { viewport }) {
  const shell = process.platform === "win32";
  const [cli, ...args] = [
    resolveCliPathFromVSCodeExecutablePath(executablePath),
    ...desktopFlags,
    "--install-extension",
    vsix,
  ].map((word) => (shell ? `"${word}"` : word));
  execFileSync(cli, args, { env, shell });
  const flags = ["--no-sandbox", "--disable-workspace-trust", "--skip-welcome", "--skip-release-notes"];
  const app = await _electron.launch({ executablePath, args: [...desktopFlags, ...flags, workspace], env });
  const page = await app.firstWindow();
  await page.setViewportSize(viewport);
  return { page, close: () => app.close() };
}

function openCodeServer(executable, vsix, sandbox, pageOptions) {
  installInCodeServer(executable, sandbox.codeServerFlags, vsix, sandbox.env);
  return openBareWindow(sandbox, pageOptions, executable);
}

/** Opens VS Code in a browser, with nothing installed. */
export async function openBareWindow(sandbox, pageOptions, executable = program("code-server")) {
  const { server, page, close } = await connect(executable, sandbox, pageOptions);
  await page.goto(server.address(sandbox.workspace), { waitUntil: "commit" });
  return { page, close };
}

/** code-server, and a blank page for it. */
export async function connect(executable, { codeServerFlags, env }, pageOptions = {}) {
  const server = await startCodeServer(executable, codeServerFlags, env);
  const browser = await launchChromium();
  const page = await browser.newPage({ ...pageOptions, permissions: ["clipboard-read", "clipboard-write"] });
  return { server, page, close: () => Promise.all([browser.close(), server.stop()]) };
}
