import { groupBy } from "../../base/collections";
import { isSerious } from "../checks/codes";
import { auditCommand, repairCommand } from "./commands";
import { plain } from "./markdown";
import type { AuditReport, Finding } from "./model";

/** One source, and so one writer, with all that is wrong in it. */
interface SourceToRepair {
  readonly file: string;
  readonly findings: Finding[];
}

const inList = (text: string): string => (/[`\n]/.test(text) ? JSON.stringify(text) : `\`${text}\``);

/** A file is its own lock, unless its name would be read as a glob or is no path at all. */
const lockOf = (file: string, id: string): string =>
  /^(\/|[A-Z]:\\)[^*?[\]{}()!`"\n]+$/.test(file) ? file : `saved-task:${id}`;

function instructionFor(finding: Finding, report: AuditReport): string {
  const [key = ""] = finding.taskKeys;
  if (finding.action === "configure") return "Correct the task in its scheduler.";
  if (finding.action !== "repair") return `Pass this to its owner (${finding.sourceOwner}), and change nothing.`;
  const obstacle =
    finding.skill === undefined ? report.tasks.find((task) => task.key === key)?.notRepairable : undefined;
  return obstacle
    ? "Write the new prompt for the user to paste."
    : `Repair with: ${repairCommand(key, finding.skill)} --apply.`;
}

function itemOf({ file, findings }: SourceToRepair, id: string, report: AuditReport): string[] {
  const writes = findings.some(({ sourceOwner }) => sourceOwner === "saved-task");
  const codes = [...new Set(findings.map(({ code }) => code))];
  const keys = [...new Set(findings.flatMap(({ taskKeys }) => taskKeys))];
  const steps = new Set(
    findings.flatMap((finding) => [`Line ${finding.line}: ${finding.message}`, instructionFor(finding, report)]),
  );
  return [
    `${writes ? "Repair" : "Route"} ${codes.join(", ")} for ${plain(keys.join(", "))}.`,
    `id: ${id}`,
    `workstream: ${codes[0] ?? ""}`,
    "role: implementation",
    `scope: [${inList(writes ? lockOf(file, id) : `route:${id}`)}]`,
    `location: [${inList(file)}]`,
    `description: ${plain([...steps].join(" "))}`,
    `validation: [${inList(auditCommand(keys))}]`,
  ];
}

/** The repairs as a `$select` list: an item for each source, grouped by cause, and an audit to close. */
export function planOf(report: AuditReport): string {
  const located = report.findings
    .filter(isSerious)
    .flatMap((finding) => finding.places?.map((place) => ({ ...finding, ...place })) ?? finding);
  const targets = [...groupBy(located, ({ file }) => file)].map(([file, findings]) => ({
    file,
    findings,
  }));
  if (targets.length === 0) return "No saved task needs a repair.";

  const causes = groupBy(targets, ({ findings }) => findings[0]?.code ?? "");
  const work = [...causes].flatMap(([code, group]) =>
    group.map((target, index) => ({ target, id: `${code.replaceAll("_", "-")}-${index + 1}` })),
  );
  const items = [
    ...work.map(({ target, id }) => itemOf(target, id, report)),
    [
      "Audit again, and report what is saved and available now.",
      "id: audit-again",
      "role: checkpoint",
      "scope: [`audit:report`]",
      `depends_on: [${work.map(({ id }) => id).join(", ")}]`,
      `validation: [${inList(auditCommand(report.scope.requested))}]`,
    ],
  ];
  const lines = items.flatMap(([title = "", ...fields], index) => {
    const marker = `${index + 1}. `;
    return [marker + title, ...fields.map((field) => `${" ".repeat(marker.length)}- ${field}`)];
  });
  return ["# Repairs of saved tasks", "", "Use $select to plan:", "", ...lines].join("\n");
}
