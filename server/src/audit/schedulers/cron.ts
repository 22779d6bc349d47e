import { Refusal } from "../../base/refusal";
import { applyEdits, remove, replace } from "../../base/text/edit";
import { findProgram, readIfPossible } from "../files";
import type { Machine, Source } from "../machine";
import { linesOf, type Origin, originOf, type Passage, rewrite, slice, verbatim } from "../reading/passage";
import { UnreadableRecord } from "../reading/record";
import type { AgentCall } from "../shell/agentCall";
import { isDash } from "../shell/dash";
import { startingScope } from "../shell/scope";
import { parseShell } from "../shell/syntax";
import { Trace } from "../shell/trace";
import type { SavedTask } from "../task";
import { entrySchedule, entryZone } from "./cronDialect";
import { addJob } from "./job";
import { type Inventory, type Owner, unreadableTask } from "./owner";

const TABLE = "crontab -l";
const SETTING = /^\s*([a-z_]\w*)\s*=\s*(["']?)(.*)\2$/i;
const ENTRY = /^(\s*(?:#+\s*)?)(@[a-z]+|[\d*]\S*(?:[ \t]+\S+){4})[ \t]+(?=\S)/;
const BEFORE_PERCENT = /^(?:[^\\%]|\\.?)*/;

/** One word that survives both cron and the shell. Crons disagree on `\\`, so two backslashes never meet. */
const quoted = (text: string): string =>
  `'${text.replace(/['%]|\\(?=[\\%])/g, (character) => ({ "'": "'\\''", "%": "\\%" })[character] ?? "\\''")}'`;

/** The prompt's word, if it is plain text in the entry's own command and not inside `sh -c '…'`. */
function inlineWord(call: AgentCall, command: Passage): Origin | undefined {
  const { literal } = call.prompt;
  const words = parseShell(command).commands.flatMap(({ words }) => words.map(({ written }) => originOf(written)));
  return words.find(
    ({ source, start, end }) => source === literal?.source && start === literal.start && end === literal.end,
  );
}

function repairInTable(machine: Machine, crontab: string, word: Origin): SavedTask["repair"] {
  return {
    target: TABLE,
    change(text) {
      const prompt = text.replace(/\s+$/, "");
      if (/[\r\n]/.test(prompt) || prompt.startsWith("-"))
        throw new Refusal(
          'a crontab entry cannot hold a line break or a leading "-": keep the prompt in a file, and pass "$(cat FILE)"',
        );
      return {
        prompt,
        async write(writer) {
          if ((await machine.ask(crontab, ["-l"])).output !== word.source.text)
            throw new Refusal("the crontab changed since it was read");
          const answer = await writer.tell(
            crontab,
            ["-"],
            applyEdits(word.source.text, [replace(word, quoted(prompt))]),
          );
          if (!answer.ok) throw new Refusal(`crontab refused the change: ${answer.complaint}`);
        },
      };
    },
  };
}

/** Cron ends a command at an unescaped `%`, and feeds it the rest with each further `%` as a line break. */
function splitAtPercent(written: Passage): { command: Passage; input?: Passage; percentAt: Origin } {
  const end = BEFORE_PERCENT.exec(written.text)?.[0].length ?? 0;
  const unescaped = (passage: Passage) =>
    rewrite(passage, /\\.|%/g, ([match]) => (match === "%" ? "\n" : match === "\\%" ? "%" : match));
  return {
    command: unescaped(slice(written, 0, end)),
    input: end < written.text.length ? unescaped(slice(written, end + 1)) : undefined,
    percentAt: written.origin(end),
  };
}

function readEntry(
  machine: Machine,
  inventory: Inventory,
  { line, id, crontab }: { line: Passage; id: string; crontab: string },
  variables: ReadonlyMap<string, string>,
): void {
  const [prefix, lead = "", rule = ""] = ENTRY.exec(line.text) ?? [];
  if (prefix === undefined) return;
  const at = originOf(line);
  const written = slice(line, prefix.length);
  const { command, input, percentAt } = splitAtPercent(written);
  const broken = parseShell(command).unclosed;
  const trace = new Trace(machine);
  const scope = startingScope(variables, variables.get("HOME") ?? machine.home, at);
  trace.script(broken ? written : command, {
    ...scope,
    inDash: isDash(machine, variables.get("SHELL") ?? "/bin/sh"),
    input: input && { passage: input, known: true },
  });
  const [first] = trace.calls;
  if (lead.includes("#")) {
    if (first) inventory.exclude({ id, reason: "No scheduler holds it: the crontab line is commented out." });
  } else if (broken && first) {
    const fault = input
      ? new UnreadableRecord("cron ends the command at this %, inside a quote or a bracket (write \\%)", percentAt)
      : new UnreadableRecord("a quote or a bracket is never closed", at);
    inventory.add({ ...unreadableTask("cron", first.launch.agent, id, fault), lastingKey: line.text });
  } else {
    const scheduleAt = originOf(line, { start: lead.length, end: lead.length + rule.length });
    const { timeZone, findings } = entryZone(machine, variables.get("CRON_TZ"), scheduleAt);
    const job = {
      owner: "cron",
      id,
      lastingKey: line.text,
      state: "active",
      at,
      schedule: entrySchedule(rule, timeZone),
      scheduleAt,
      schedulerFindings: findings,
      settings(call: AgentCall) {
        const word = inlineWord(call, command);
        return applyEdits(at.source.text, word ? [remove(word)] : []);
      },
      repairInline(call: AgentCall) {
        const word = inlineWord(call, command);
        return word && repairInTable(machine, crontab, word);
      },
    } as const;
    addJob(machine, inventory, job, trace);
  }
}

function readTable(machine: Machine, inventory: Inventory, crontab: string, table: Source): void {
  // Where PAM loads /etc/environment, its PATH replaces cron's bare one.
  const systemPath = /^PATH=["']?([^"'\n]+)/m.exec(readIfPossible(machine, "/etc/environment")?.text ?? "")?.[1];
  const variables = new Map([
    ["HOME", machine.home],
    ["PATH", systemPath ?? "/usr/bin:/bin"],
  ]);
  let number = 1;
  let counted = 0;
  for (const line of linesOf(verbatim(table))) {
    const { start } = line.origin(0);
    number += table.text.slice(counted, start).split("\n").length - 1;
    counted = start;
    const [, name, , value = ""] = SETTING.exec(line.text.trimEnd()) ?? [];
    if (name) variables.set(name, value);
    else readEntry(machine, inventory, { line, id: `cron-${number}`, crontab }, variables);
  }
}

export const cron: Owner = {
  name: "cron",
  async discover(machine, inventory) {
    const crontab = findProgram(machine, "crontab");
    if (!crontab) return;
    const { ok, output, complaint } = await machine.ask(crontab, ["-l"]);
    if (!ok && !/no crontab/i.test(complaint)) throw new Refusal(`${TABLE} failed: ${complaint}`);
    inventory.looked(TABLE);
    readTable(machine, inventory, crontab, { file: TABLE, text: ok ? output : "" });
  },
};
