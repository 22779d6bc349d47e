import assert from "node:assert/strict";
import fc from "fast-check";
import { checkFile } from "../../server/src/audit/insight";
import { audit, memoryHost, withCrontab } from "../support/audit/audit";
import { FILES, TABLE } from "./auditInputs";

const RUNS = Number(process.env.ORCHPLAN_FUZZ_RUNS ?? 30);

const SPLINTERS = [
  ...`"'\`\\%$(){}[]<>|&;#=~*/:,.-0 \t\n\r\0😀`,
  "$(",
  "${",
  "<<",
  '"""',
  "```",
  "---\n",
  "__proto__",
  "99999999999999999999",
];
const mutations = fc.array(fc.tuple(fc.nat(1000), fc.nat(4), fc.constantFrom("", ...SPLINTERS)), {
  minLength: 1,
  maxLength: 4,
});
const mutated = (text, edits) =>
  edits.reduce((result, [position, length, inserted]) => {
    const at = Math.floor((position / 1000) * result.length);
    return result.slice(0, at) + inserted + result.slice(at + length);
  }, text);

async function assertInside(table, files) {
  const world = withCrontab(table, files);
  for (const { file, line, column, endLine, endColumn } of (await audit(world)).findings) {
    const lines = (memoryHost(world).textOf(file) ?? world.state.table).split(/\r\n|[\r\n]/);
    assert.ok(column >= 1 && (line < endLine || (line === endLine && column <= endColumn)), file);
    assert.ok(endColumn <= lines[endLine - 1].length + 2, file);
  }
}

describe("the audit's readers, on damaged input", () => {
  for (const name of ["crontab", ...Object.keys(FILES).filter((name) => FILES[name] !== "")])
    it(`${name} throws nothing, and every finding is inside its file`, () =>
      fc.assert(
        fc.asyncProperty(mutations, (edits) =>
          name === "crontab"
            ? assertInside(mutated(TABLE, edits), FILES)
            : assertInside(TABLE, { ...FILES, [name]: mutated(FILES[name], edits) }),
        ),
        { seed: 7, numRuns: RUNS },
      ));

  it("keep up with a record that is typed one character at a time", async () => {
    const file = "/home/me/.codex/automations/t/automation.toml";
    const whole = FILES["~/.codex/automations/t/automation.toml"];
    for (let length = 0; length <= whole.length; length++) {
      const { problems, links } = await checkFile(
        memoryHost({ files: FILES }).machine(),
        [],
        { file, text: whole.slice(0, length) },
        "codex",
      );
      for (const { start, end } of [...problems, ...links]) assert.ok(0 <= start && start <= end && end <= length);
    }
  });
});
