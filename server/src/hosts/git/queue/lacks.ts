// The usual causes of a check that passes for the user and fails in every new checkout.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readGitFile } from "../repository";
import { namedPaths, pathFromTop } from "../site";
import { submodulesOf } from "../work/submodules";
import { INCLUDE_FILE } from "../worktrees/included";
import type { QueueCheckout } from "./checkout";
import type { FailedCommand } from "./commands";

export const MISSING_PROGRAM =
  /command not found|: not found|is not recognized as|Cannot find (module|package)|No module named|could not determine executable/;

const SETTINGS_FILES = [".env", ".env.local", ".env.test"];
const PACKAGE_FOLDERS = ["node_modules", ".venv", "venv", "vendor"];
/** A name of one word, such as PORT, is too common in any output to show anything. */
const VARIABLE = /(?<=^(?:export )?)[A-Z][A-Z\d]*_\w+(?= *=)/gm;

/** Something that the user's checkout has and the queue's lacks. Only a person can supply it. */
export interface Lack {
  /** A sentence with the way out. */
  readonly hint: string;
  /** The failed command points at it. */
  readonly isNamed: boolean;
}

export async function lacksOf({ site, top }: QueueCheckout, { command, output }: FailedCommand): Promise<Lack[]> {
  const isOnlyTheUsers = (path: string): boolean =>
    existsSync(join(site.checkout, path)) && !existsSync(join(top, path));
  const onlyTheUserHas = (names: readonly string[]): string[] =>
    names.map((name) => pathFromTop(site.root, name)).filter(isOnlyTheUsers);
  const settings = onlyTheUserHas(SETTINGS_FILES);
  const packages = site.setup ? [] : onlyTheUserHas(PACKAGE_FOLDERS);
  const submodules = (await submodulesOf(top)).filter((path) => isOnlyTheUsers(`${path}/.git`));
  const variables = settings.flatMap((path) => readGitFile(site.checkout, path)?.match(VARIABLE) ?? []);
  const said = `${command}\n${output}`;
  return [
    settings.length > 0 && {
      hint: `If it needs your ${namedPaths(site, settings)}, name that in ${INCLUDE_FILE}.`,
      isNamed: /(?<![\w.])\.env\b/.test(said) || variables.some((name) => said.includes(name)),
    },
    packages.length > 0 && {
      hint: `If it needs ${namedPaths(site, packages)}, give a --setup that installs it.`,
      isNamed: MISSING_PROGRAM.test(output),
    },
    submodules.length > 0 && {
      hint: `If it needs the submodule ${namedPaths(site, submodules)}, have --setup run "git submodule update --init --recursive".`,
      isNamed: submodules.some((path) => said.includes(path)),
    },
  ].filter((lack) => lack !== false);
}
