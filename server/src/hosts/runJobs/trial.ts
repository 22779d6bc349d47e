// The scratch repository of "Try a Run". `standIn.ts` does its tasks.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { git } from "../git/git";
import { realPathOf } from "../git/repository";
import { isTrial, TRIAL_PREFIX } from "./trialFolder";

const PLAN = `# Try a run

This is a scratch repository. A scripted stand-in plays the agents: no model is called. \
It claims a file, runs into a conflict, and asks you one question.

Use $select:
shared: [\`src/formats.js\`]

- Export orders as CSV.
  - id: csv
  - scope: [\`src/csv\`]
- Export orders as PDF.
  - id: pdf
  - scope: [\`src/pdf\`]
- Add the export button.
  - id: button
  - scope: [\`src/button\`]
- Write the user guide.
  - id: guide
  - scope: [\`docs\`]
  - depends_on: [csv, pdf]
- Test the whole export.
  - id: tests
  - role: checkpoint
  - scope: [\`test\`]
  - depends_on: [csv, pdf, button]
`;

const FILES = {
  "tasks.md": PLAN,
  "src/index.js": 'export * from "./formats.js";\n',
  "src/formats.js": 'export const formats = ["json"];\n',
  // These hints are about real plans, and would only distract from the findings that the run brings.
  ".orchplan.json": '{ "severity": { "missing_validation": "off", "missing_role": "off" } }\n',
};

/** It runs on the editor's own Node, so none has to be installed. The paths go by variables, which need no quoting. */
const STAND_IN = process.platform === "win32" ? '"%EDITOR_NODE%" "%STAND_IN%"' : '"$EDITOR_NODE" "$STAND_IN"';

/** A newcomer may have given git no name, and others have hooks or a signing key that are not meant for this. */
const GIT_SETTINGS = {
  "user.name": "OrchPlan stand-in",
  "user.email": "stand-in@example.invalid",
  "commit.gpgSign": "false",
  "core.autocrlf": "false",
  "orchplan.agent": STAND_IN,
  "orchplan.check": `${STAND_IN} check`,
};

export async function makeTrial(): Promise<string> {
  const top = join(realPathOf(mkdtempSync(join(tmpdir(), TRIAL_PREFIX))), "shop");
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  const settings = Object.entries({ ...GIT_SETTINGS, "core.hooksPath": join(top, ".git", "hooks") });
  const steps = [
    ["init", "--template=", "--initial-branch=main"],
    ...settings.map((setting) => ["config", ...setting]),
    ["add", "--all", "--force"],
    ["commit", "--message=Plan the export"],
  ];
  for (const args of steps) await git(top, args, { writes: true });
  return join(top, "tasks.md");
}

/** A newcomer may never answer the question, and its runner would wait for good. A later answer starts another. */
const LONGEST_TRIAL_MS = 15 * 60_000;

/** Gives the commands of a trial the variables that they name, and its job an end. */
export function equipIfTrial(file: string): void {
  if (!isTrial(file)) return;
  setTimeout(() => process.emit("SIGINT"), LONGEST_TRIAL_MS).unref();
  Object.assign(process.env, {
    ELECTRON_RUN_AS_NODE: "1",
    EDITOR_NODE: process.execPath,
    STAND_IN: join(dirname(process.argv[1] ?? ""), "standIn.mjs"),
  });
}
