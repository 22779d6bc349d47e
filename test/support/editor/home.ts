// The scratch home folder, for tests of saved tasks that run inside the editor.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { languages, Uri } from "vscode";
import { relative } from "../audit/homes";
import { eventually } from "../eventually";
import { writeFiles } from "../scratch";

export const home = process.env.ORCHPLAN_EDITOR_HOME;

/** Paths start with `~/`. */
export const inHome = (path: string) => join(home, path.slice(2));
export const read = (path: string) => readFileSync(inHome(path), "utf8");
export const write = (files) => writeFiles(home, relative(files));
export const remove = (path: string) => rmSync(inHome(path), { recursive: true, force: true });

export const removeTasks = () => ["~/.codex", "~/.claude", "~/.config/Claude", "~/.orchplan.json"].forEach(remove);

/** The errors and warnings that Problems lists for saved tasks. */
export const problems = () =>
  languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme === "orchplan-prompt" || uri.fsPath.startsWith(Uri.file(home).fsPath))
    .flatMap(([uri, diagnostics]) => diagnostics.map((diagnostic) => ({ ...diagnostic, path: uri.path })))
    .filter(({ source, severity }) => source?.toLowerCase() === "orchplan" && severity <= 1);

/** Waits until Problems has findings with exactly these codes, in any order. */
export const expectProblems = (...codes: string[]) =>
  eventually(() =>
    assert.deepEqual(
      problems()
        .map(({ code }) => code["value"] ?? code)
        .sort(),
      codes.sort(),
    ),
  );
