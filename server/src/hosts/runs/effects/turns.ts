// The turns of a task's agent and of its reviewer.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../../base/refusal";
import { quote, series } from "../../../base/text/words";
import {
  afterJudging,
  afterTurn,
  claimVerdict,
  type EndedTurn,
  entryOf,
  readReport,
  rulesOf,
  type Situation,
  type Task,
  validationOf,
} from "../../../runner";
import { type Access, agentNamed, type Turn } from "../../agents";
import { diffBetween, environmentOf, inScratchCheckout, readWork, watchCheckout } from "../../git";
import { pathFrom, realPathOf } from "../../git/repository";
import { environmentFor } from "../../process/runCommand";
import { ActivityWriter } from "../activity";
import { promptsOf, reviewPromptOf } from "../handoff";
import { guardCommand, pathWithOrchplan } from "../ownProgram";
import { logOf } from "../store";
import { type EffectContext, requireWork, viewOrBlank } from "./context";

function requireTask({ states }: Situation, key: string): Task {
  const task = states.tasks.get(key);
  if (task) return task;
  throw new Refusal("The plan no longer has this task. Put it back, or merge the work by hand.");
}

type OwnPart = Pick<Turn, "prompt" | "followUp" | "folder" | "access" | "onConversation">;

/** Also gives the files that the agent is known to have edited. */
async function converse(context: EffectContext, key: string, agent: string, opening: string, part: OwnPart) {
  const { call, signal, timeoutMs } = context;
  const { run } = call;
  const scratch = join(run.folder, "turns", key);
  for (const folder of [scratch, part.folder]) mkdirSync(folder, { recursive: true });
  const variables = {
    ...environmentOf(call.site, requireWork(context, key)),
    ORCHPLAN_TASK: entryOf(call.journal, key).id,
  };
  const activity = new ActivityWriter(run.folder, key, opening);
  const edited = new Set<string>();
  const result = await agentNamed(agent).takeTurn({
    ...part,
    checkout: run.checkout,
    env: environmentFor(part.folder, { ...variables, ...pathWithOrchplan(run.folder) }),
    scratch,
    log: logOf(run.folder, key),
    timeoutMs,
    signal,
    onProcess: (process) => call.record({ kind: "commandBegan", key, process }),
    onUsage: activity.onUsage,
    onActivity(each) {
      if (each.kind === "edits") edited.add(realPathOf(resolve(part.folder, each.text)));
      activity.onActivity(each);
    },
  });
  activity.end(result.message);
  const turn: EndedTurn = { ...result, report: readReport(result.message, part.prompt, part.folder) };
  return { turn, edited };
}

export async function takeTurn(context: EffectContext, key: string): Promise<void> {
  const { call, mandate } = context;
  const { run, site, situation } = call;
  const [task, work] = [requireTask(situation, key), requireWork(context, key)];
  const { agent = "", conversation, attempts, unheard } = entryOf(situation.journal, key).dialogue;
  const { brief, followUp } = promptsOf(run, call.plan, situation, task, unheard);
  const folder = join(work.worktree, run.root);
  const newlyDirty = watchCheckout(site);
  const noted: Promise<void>[] = [];
  const { turn, edited } = await converse(context, key, agent, `Attempt ${attempts} begins.`, {
    prompt: brief,
    followUp: conversation && { conversation, message: followUp },
    folder,
    access: editAccess(context, key, task, folder),
    // If it cannot be recorded, neither can the end of the turn, which then says so.
    onConversation: (id) => void noted.push(call.record({ kind: "conversationBegan", key, id }).catch(() => undefined)),
  });
  await Promise.all(noted);

  const view = viewOrBlank(context, key);
  const isIdleSuspect = turn.ending.kind === "failed" && !turn.conversation;
  const found = isIdleSuspect ? (await readWork(site, [{ key, work, task: view }], {})).work.get(key) : undefined;
  await call.change((current) =>
    afterTurn(current, mandate, key, { ...turn, changedNothing: found?.changes.length === 0 }),
  );

  const dirty = await newlyDirty(
    (path) => view.isInWrittenScope(path) || edited.has(join(run.checkout, run.root, path)),
  );
  if (dirty.length > 0)
    await call.say(
      `${series(dirty, "and", 8)} changed in your own checkout while the agent of ${quote(task.id)} worked. If that was the agent, the change is not part of its work.`,
    );
}

function editAccess({ call, mandate }: EffectContext, key: string, task: Task, folder: string): Access {
  const { check, allow = [] } = call.journal.settings;
  const validations = mandate.runner?.validate ? validationOf(task) : [];
  return {
    kind: "edit",
    commands: [check ?? "", "orchplan verify", ...validations, ...allow].filter(Boolean),
    guard: guardCommand(call.run.folder),
    whyNotEdit(file) {
      const { situation } = call;
      const path = pathFrom(folder, realPathOf(file));
      const verdict = claimVerdict(rulesOf(situation, task), situation.written.files, path);
      if (verdict === "own" || verdict === "granted") return Promise.resolve(undefined);
      return Promise.resolve(
        verdict === "person" ? `Only a person may grant ${path}.` : `${file} is not a file of this task's worktree.`,
      );
    },
  };
}

export async function judge(context: EffectContext, key: string): Promise<void> {
  const { call } = context;
  const { run, site, situation } = call;
  const { phase } = entryOf(situation.journal, key);
  if (phase.kind !== "judging") return;
  const { since, commit } = phase.sealed;
  const prompt = reviewPromptOf(
    run,
    call.plan,
    situation,
    requireTask(situation, key),
    await diffBetween(run, since, commit),
  );
  const { turn } = await inScratchCheckout(site, commit, (folder) =>
    converse(context, key, situation.journal.settings.reviewer ?? "", "The review begins.", {
      prompt,
      folder,
      access: { kind: "read" },
    }),
  );
  await call.change((current) => afterJudging(current, key, turn));
}
