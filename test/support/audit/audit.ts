import assert from "node:assert/strict";
import { examine } from "../../../server/src/audit/examine";
import { reportOf } from "../../../server/src/audit/report";
import { memoryHost } from "./memoryMachine";

export * from "./homes";
export * from "./memoryMachine";

/** The report of a machine in memory. `marks` has each finding as "code «the text that it points at»". */
export async function audit(world, request = {}) {
  const host = memoryHost(world);
  const report = reportOf(await examine(host.machine(), { workspaces: [], ...request }));
  const marks = report.findings.map(({ code, severity, file, line, column, endLine, endColumn }) => {
    const text = host.textOf(file) ?? world.programs?.crontab?.(["-l"]) ?? "";
    const marked = text.split("\n")[line - 1]?.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
    return `${severity === "info" ? "info " : ""}${code} «${marked}»`;
  });
  return { ...report, marks, task: report.tasks[0] };
}

/** One test for each `[title, world, ...marks]`. No marks means that the audit must stay silent. */
export function expectMarks(cases) {
  for (const [title, world, ...expected] of cases)
    it(title, async () => {
      const { marks, tasks } = await audit(world);
      assert.ok(tasks.length > 0);
      assert.deepEqual(marks, expected);
    });
}

/** A machine with this crontab, with both agents on cron's PATH, and with a home that is a repository, as Codex needs. */
export function withCrontab(table, files = {}) {
  const state = { table: `${table}\n` };
  const crontab = ([flag], input?) => (flag === "-l" ? state.table : void (state.table = input));
  return {
    state,
    files: { "~/shop/README.md": "", "~/.git/HEAD": "", ...files },
    programs: { crontab, codex() {}, claude() {} },
  };
}
