// Lets an agent call the very OrchPlan that drives it, which may be an editor's and on no PATH.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { quote as shellWords } from "shell-quote";
import { remember } from "../../base/memo";

const written = new Map<string, string>();

/** The folder with a launcher for each system's shell. Agents on Windows use Git's sh too. */
const launchersOf = (runFolder: string): string =>
  remember(written, runFolder, () => {
    const folder = join(runFolder, "bin");
    const words = [process.execPath, fileURLToPath(new URL("orchplan.cjs", import.meta.url))];
    const launchers = {
      orchplan: `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${shellWords(words)} "$@"\n`,
      "orchplan.cmd": `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@${words.map((word) => `"${word}"`).join(" ")} %*\r\n`,
    };
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(launchers)) {
      // An agent that has outlived the last runner may be reading the old one.
      writeFileSync(join(folder, `${name}.new`), text, { mode: 0o755 });
      renameSync(join(folder, `${name}.new`), join(folder, name));
    }
    return folder;
  });

export function pathWithOrchplan(runFolder: string): NodeJS.ProcessEnv {
  // Windows spells it "Path", and a second spelling would hide the first.
  const name = Object.keys(process.env).find((each) => each.toUpperCase() === "PATH") ?? "PATH";
  return { [name]: `${launchersOf(runFolder)}${delimiter}${process.env[name] ?? ""}` };
}

export const guardCommand = (runFolder: string): string =>
  shellWords([join(launchersOf(runFolder), "orchplan").replaceAll("\\", "/"), "guard"]);
