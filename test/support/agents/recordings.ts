// Streams of the real agents, which `UPDATE_RECORDINGS=1 npm run test:real` writes and quick tests play back.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { folderWith } from "../scratch";

const fileOf = (name: string) => join(__dirname, "../../fixtures/agents", `${name}.jsonl`);

/** Long lists of what an agent could do, which no driver reads. */
const CATALOGUES =
  /^(tools|slash_commands|skills|agents|plugins|configOptions|modes|models|availableCommands|authMethods|subagent_stats)$/;

/** The events in a turn's log, or else its lines. `folder` becomes `/project`. */
export function record(name: string, log: string, folder: string) {
  if (!process.env.UPDATE_RECORDINGS) return;
  const portable = log.replaceAll(folder, "/project").replaceAll(folder.slice(1), "project");
  const [, ...lines] = portable
    .replace(new RegExp(`${tmpdir()}/[^"\\s\\\\]*`, "g"), "/elsewhere")
    .trim()
    .split("\n");
  const events = lines
    .filter((line) => line.startsWith('{"'))
    .map((line) => JSON.stringify(JSON.parse(line), (key, value) => (CATALOGUES.test(key) ? undefined : value)));
  writeFileSync(fileOf(name), `${(events.length > 0 ? events : lines).join("\n")}\n`);
}

export const recording = (name: string, folder: string) =>
  readFileSync(fileOf(name), "utf8").replaceAll("/project", folder.replaceAll("\\", "/"));

/** An environment whose PATH has nothing but a program of that name, which is `script` on Node. */
export function withProgram(name: string, script: string) {
  const bin = folderWith({
    "program.cjs": script,
    [name]: `#!/bin/sh\nexec "${process.execPath}" "\${0%/*}/program.cjs" "$@"\n`,
    [`${name}.cmd`]: `@"${process.execPath}" "%~dp0program.cjs" %*\r\n`,
  });
  chmodSync(join(bin, name), 0o755);
  const { SystemRoot, PATHEXT } = process.env;
  const home = folderWith();
  return {
    PATH: bin + delimiter,
    SystemRoot,
    PATHEXT,
    HOME: home,
    USERPROFILE: home,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  };
}
