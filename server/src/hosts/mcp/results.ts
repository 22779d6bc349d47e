// The output schemas. `satisfies` holds each to the type of the JSON that the command line prints.
import * as z from "zod";
import orchPlanSchema from "../../../../schemas/orchplan.schema.json";
import type { Next } from "../../runner";
import type { Diagnostic } from "../../planner";
import type { Verification } from "../node/verify";
import type { Explanation } from "../../planner/output";

export const [text, count, flag] = [z.string(), z.number(), z.boolean()];
export const texts = z.array(text);
const severity = z.enum(["error", "warning", "info", "hint"]);

/** A set of words that later releases may add to, so the schema only asks for text. */
export const word = <Word extends string>() => text as unknown as z.ZodType<Word>;

const diagnostic = z.looseObject({
  file: text,
  line: count,
  column: count,
  endLine: count,
  endColumn: count,
  severity,
  code: text,
  message: text,
}) satisfies z.ZodType<Diagnostic>;

export const checkResult = z.looseObject({
  ok: flag.describe("There is a list, and no warning or error."),
  lists: count.describe("How many task lists were found. With none, nothing was checked."),
  diagnostics: z.array(diagnostic),
});

/** The published schema is draft 7, which some clients refuse. All that it does otherwise in 2020-12 is to name `$defs`. */
export const planResult = z.looseObject({}).meta({
  ...(JSON.parse(JSON.stringify(orchPlanSchema).replace(/("|#\/)definitions(?=[/"])/g, "$1$$defs")) as object),
  $schema: "https://json-schema.org/draft/2020-12/schema",
});

export const briefResult = z.looseObject({ brief: text.describe("The prompt, in markdown.") });

const reason = z.looseObject({
  kind: word<Explanation["tasks"][number]["reason"]["kind"]>(),
  text,
  task: text.optional().describe("The task that holds this one back."),
  entry: text.optional(),
  otherEntry: text.optional(),
});

export const explainResult = z.looseObject({
  summary: z.looseObject({
    tasks: count,
    scheduled: count,
    waves: count,
    widestWave: count,
    dependencyWaves: count.describe("The fewest waves that the dependencies alone would allow."),
    fewestPossible: flag,
  }),
  criticalPath: texts,
  tasks: z.array(
    z.looseObject({
      id: text,
      title: text,
      parent: text.optional(),
      wave: count.nullable().describe("From 1, or null if it is not scheduled."),
      reason,
      waitsFor: texts,
      unlocks: texts,
    }),
  ),
  advice: z.array(
    z.looseObject({
      kind: word<Explanation["advice"][number]["kind"]>(),
      task: text.optional(),
      text,
      before: count,
      after: count,
    }),
  ),
}) satisfies z.ZodType<Explanation>;

const nextTask = z.looseObject({
  id: text,
  title: text,
  agent: z.enum(["worker", "orchestrator"]),
  parent: text.optional(),
});

export const nextResult = z.looseObject({
  ready: z.array(nextTask).describe("They can all start now. Best first."),
  running: texts,
  waiting: z.array(nextTask.extend({ reason })),
  finished: flag.describe("Every task is finished."),
  warnings: texts,
}) satisfies z.ZodType<Next>;

const change = z.looseObject({
  path: text,
  change: z.enum(["added", "modified", "deleted"]),
  renamedFrom: text.optional(),
  renamedTo: text.optional(),
});

export const verifyResult = z.looseObject({
  task: text,
  ok: flag.describe("No changed file is outside the task's scope."),
  allowed: z.array(change),
  strays: z.array(change.extend({ heldBy: texts, text })),
  warnings: texts,
  root: text,
  base: text.nullable(),
}) satisfies z.ZodType<Verification>;

const verdicts = z.looseObject({ saved: text, available: text, ran: text });

/** The keys that an agent acts on. The report has more. */
export const auditResult = z.looseObject({
  scope: z.looseObject({ auditedAt: text, home: text, timeZone: text, requested: texts, examined: texts }),
  tasks: z.array(
    z.looseObject({
      owner: text,
      id: text,
      key: text,
      name: text,
      state: text,
      file: text,
      line: count,
      claims: verdicts,
      evidence: verdicts,
      conclusion: text,
    }),
  ),
  findings: z.array(
    z.looseObject({ code: text, severity: text, message: text, tasks: texts, sourceOwner: text, action: text }),
  ),
  excluded: z.array(z.looseObject({ id: text, owner: text, reason: text })),
  evidenceLimits: texts,
});
