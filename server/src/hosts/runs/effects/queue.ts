// What is done in the queue's checkout: a stack is built, checked and published.
import {
  afterCheck,
  afterPublishing,
  digestOf,
  entryOf,
  isInQueue,
  isSameHolder,
  type PassedStack,
  scopeFailureOf,
  takesTicks,
  validationOf,
} from "../../../runner";
import { checkBase, checkStack, publish, type StackEntry, warmQueueCheckout } from "../../git";
import { tryGit } from "../../git/git";
import { noteInLog } from "../../process/logs";
import type { RunCall } from "../call";
import { planOptionsOf } from "../readPlan";
import { logOf } from "../store";
import { closingCommand, tickIn } from "../tickPlan";
import { type EffectContext, queueShell, requireWork, viewOrBlank } from "./context";

export async function checkTheBase(context: EffectContext): Promise<void> {
  const { call, signal } = context;
  const { check } = call.journal.settings;
  const options = { shell: queueShell(context, []), signal };
  if (!check) await warmQueueCheckout(call.site, options);
  const failure = check ? await checkBase(call.site, { ...options, check }) : undefined;
  await call.record({ kind: "baseChecked", failure }, { kind: "trialEnded" });
}

export async function checkAndPublish(context: EffectContext, keys: readonly string[]): Promise<void> {
  const { call, mandate, signal } = context;
  const { site, journal } = call;
  const ticks = takesTicks(call.plan.written.list) && (await isPlanCommitted(call));
  const { phase } = entryOf(journal, keys[0] ?? "");
  const check = ("offer" in phase ? phase.offer.check : undefined) ?? journal.settings.check;
  const entries = keys.flatMap((key) => stackEntryOf(context, key, ticks));
  const checked = await checkStack(site, entries, {
    check: check || undefined,
    shell: queueShell(context, keys),
    baseIsFailing: journal.queue.base.kind === "failing",
    signal,
  });
  await call.say(...checked.notes);
  signal.throwIfAborted();
  // The stack may stand on a base from which the user has just taken one of its dependencies.
  if (checked.verdict?.kind === "passed") await call.askGitAgain();
  const { trial } = (await call.change((situation) => afterCheck(situation, mandate, checked))).queue;
  if (trial?.passed && isSameHolder(trial.holder, mandate.holder)) await publishStack(context, trial.passed, ticks);
}

async function publishStack({ call, mandate }: EffectContext, stack: PassedStack, hasTicks: boolean): Promise<void> {
  const { run, site, journal, plan } = call;
  const result = await publish(site, stack);
  // The user has typed in the plan during the check, so the stack is built again without its ticks.
  const isTickInTheWay = result.kind === "refused" && hasTicks && !(await isPlanCommitted(call));
  await call.change((situation) =>
    afterPublishing(situation, mandate, stack, isTickInTheWay ? { kind: "moved" } : result),
  );
  if (result.kind !== "published") return;
  for (const { key, commit } of stack.candidates)
    noteInLog(logOf(run.folder, key), `Landed on ${site.base} as ${commit}.`);
  const ids = stack.candidates.map(({ key }) => entryOf(journal, key).id);
  const close = closingCommand(plan.analysis, plan.written, ids);
  if (close) await call.say(`beads keeps a database, which a run does not write to. Run: ${close}`);
}

/** A plan that is untracked or has uncommitted changes is not ticked. */
async function isPlanCommitted({ run, site }: RunCall): Promise<boolean> {
  const flags = ["--porcelain", "--ignored", "--untracked-files=all"];
  const { ok, output } = await tryGit(run.checkout, [
    "--literal-pathspecs",
    "status",
    ...flags,
    "--",
    ...site.planFiles,
  ]);
  return ok && output === "";
}

function stackEntryOf(context: EffectContext, key: string, ticks: boolean): StackEntry[] {
  const { call } = context;
  const { run, situation } = call;
  const [entry, task] = [entryOf(situation.journal, key), situation.states.tasks.get(key)];
  if (!isInQueue(entry) || !task) return [];
  const { id, title, dialogue } = entry;
  const { sealed, offer } = entry.phase;
  const template = (offer.message ?? situation.journal.settings.message) || undefined;
  const place = { ...run, planOptions: planOptionsOf(run, situation.journal) };
  return [
    {
      key,
      work: requireWork(context, key),
      sealed,
      task: viewOrBlank(context, key),
      commit: {
        id,
        title,
        list: run.list,
        digest: digestOf(situation, task),
        report: dialogue.report?.text,
        claims: dialogue.claims,
        template,
      },
      tick: (top) => Promise.resolve(ticks ? tickIn(top, place, { id, title, report: dialogue.report?.text }) : []),
      judge: (changes) => scopeFailureOf(call.situation, task, changes),
      validations: offer.validate ? validationOf(task) : [],
    },
  ];
}
