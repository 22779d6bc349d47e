// `orchplan run`, and what it says to a person before, during and after.
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import type { Refusal } from "../../../base/refusal";
import { printable } from "../../../base/text/words";
import type { RunSettings, RunState } from "../../../protocol/run";
import { commandsForPerson, hasTrouble, settingsText, statusText } from "../../../runner";
import { suggestedCommands } from "../../git";
import { describeRun, openRun, runPlan, runSettingsIn, runStatus, type RunTarget, settingsOf } from "../../runs";
import { note, print } from "../output";
import { printResult } from "../printResult";
import { interruption, targetOf, TROUBLE } from "../runArguments";
import { RunProgressView } from "../runProgress";
import { introducePlan, type RunFlags } from "./runActions";

/** What a shell gives a command that Ctrl+C ended. */
const INTERRUPTED = 130;

export async function run(file: string | undefined, flags: RunFlags): Promise<void> {
  const target = targetOf(file, flags);
  await introducePlan(target, flags);
  const given = { ...flags, settings: runSettingsIn(flags), timeoutMs: flags.timeout };
  if (flags.dryRun) {
    const description = await describeRun(target, given);
    (flags.format === "text" ? print : note)(description);
    if (flags.format === "json") printResult(flags, await runStatus(target), (state) => statusText(state));
    return;
  }
  const isAttended = process.stdin.isTTY && process.stderr.isTTY;
  const settings = isAttended ? await withSuggestions(target, given.settings) : given.settings;
  const signal = interruption();
  const view = new RunProgressView(
    openRun(target),
    settingsText(await settingsOf(target, undefined, settings)),
    signal,
  );
  const options = { ...given, settings, signal, staysForAnswers: isAttended };
  const state = await runPlan(target, { ...options, onNews: (news) => view.show(news) }).finally(() => view.close());
  printResult(flags, state, (each) => statusText(each));
  if (signal.aborted) note((signal.reason as Refusal).message);
  else adviceAfter(state, file, flags).forEach(note);
  process.exitCode = signal.aborted ? INTERRUPTED : state.finished && !hasTrouble(state) ? 0 : TROUBLE;
}

/** A manifest is the project's text, so its commands run only on the person's yes. The run remembers a no. */
async function withSuggestions(target: RunTarget, given: RunSettings): Promise<RunSettings> {
  const { checkout, root } = openRun(target);
  const [known, suggested] = [await settingsOf(target, undefined, given), suggestedCommands(join(checkout, root))];
  const wording = { check: "Land only work that passes", setup: "Prepare each worktree with" };
  const settings = { ...given };
  for (const name of ["check", "setup"] as const) {
    const command = suggested[name];
    if (known[name] !== undefined || command === undefined || !(known.agent ?? known.agentFor)) continue;
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    terminal.on("SIGINT", () => process.exit(INTERRUPTED));
    const answer = await terminal
      .question(`${wording[name]} \`${printable(command)}\`? [Y/n] `)
      .finally(() => terminal.close());
    settings[name] = /^\s*(y|yes)?\s*$/i.test(answer) ? command : "";
  }
  return settings;
}

function adviceAfter(state: RunState, file: string | undefined, { format, list }: RunFlags): string[] {
  const naming = [...(list === undefined ? [] : ["--list", String(list)]), ...(file === undefined ? [] : [file])];
  const commands = commandsForPerson(state, naming);
  const hasFailed = state.progress.failed > 0 && format === "text";
  return [
    ...(hasFailed ? ["The work of a failed task stays in its worktree. The same command takes it up again."] : []),
    ...(commands.length > 0
      ? ["The run waits for you. After one of these, the same command goes on:", ...commands]
      : []),
  ];
}
