import fc from "fast-check";

// The quick loop tries the first half of the cases, and `npm test` tries them all.
const EFFORT = Number(process.env.PROPERTY_EFFORT ?? (process.env.npm_lifecycle_event === "test:unit" ? 0.5 : 1));

/** `PROPERTY_EFFORT=50 npm test` searches for longer. */
export const seeded = (numRuns) => ({ seed: 20_261_225, numRuns: Math.ceil(numRuns * EFFORT) });

const SCOPES = [
  "a/**",
  "a/x.ts",
  "a/y.ts",
  "a/b/**",
  "a/b/z.ts",
  "b",
  "B/x.ts",
  "c/*.ts",
  "d/{e,f}/**",
  "d/f/x",
  "g-*",
  "g-1",
  "db:users",
  "h",
  "i",
  "j",
];

const often = (arbitrary, otherwise, weight = 4) =>
  fc.oneof({ arbitrary, weight }, { arbitrary: fc.constant(otherwise), weight: 1 });
const seldom = (arbitrary, otherwise = undefined) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 7 }, { arbitrary, weight: 1 });

/** How a list is written down. None of it may change what the list means. */
export const styles = fc.record({
  eol: fc.constantFrom("\n", "\r\n"),
  margin: fc.constantFrom("", "", "> ", "    "),
  numbered: fc.boolean(),
  bullet: fc.constantFrom("-", "*", "+"),
  step: fc.constantFrom("  ", "   ", "    ", "\t"),
  keyBullets: often(fc.constant(true), false),
  label: fc.constantFrom("key:", "key:", "**key:**", "**Key**:", "`key`:"),
  form: fc.constantFrom("brackets", "bare", "rows", "wrapped"),
  quote: fc.constantFrom("", '"', "'", "`", "“"),
  fenced: seldom(fc.constant(true), false),
  loose: seldom(fc.constant(true), false),
  finalNewline: fc.boolean(),
});

export const plainStyle = {
  eol: "\n",
  margin: "",
  bullet: "-",
  step: "  ",
  keyBullets: true,
  label: "key:",
  form: "brackets",
  quote: "`",
};

const drafts = (faulty, depth) =>
  fc.record({
    scope: often(fc.uniqueArray(often(fc.constantFrom(...SCOPES), "k", 20), { minLength: 1, maxLength: 3 }), [], 8),
    broad: seldom(seldom(fc.constant("**"))),
    location: seldom(fc.subarray(["a/own.ts", "c/own.ts", "new/file.ts"])),
    role: seldom(fc.constantFrom("contract", "integration", "implementation", "implementation", "checkpoint")),
    validation: seldom(fc.constant(["make test"])),
    needs: fc.array(fc.nat(), { maxLength: 2 }),
    related: seldom(fc.nat()),
    fault: faulty ? often(fc.constantFrom(...Object.keys(faults)), undefined, 1) : fc.constant(undefined),
    subtasks:
      depth > 0 ? seldom(fc.array(drafts(faulty, depth - 1), { minLength: 1, maxLength: 3 }), []) : fc.constant([]),
  });

const faults = {
  noId: (task) => (task.id = undefined),
  duplicateId: (task) => (task.id = "n0"),
  unknownDependency: (task) => task.depends_on.push("nn1"),
  unknownRelated: (task) => (task.related_to = ["gone", "n0"]),
  laterDependency: (task, count) => task.depends_on.push(`n${count - 1}`),
  alias: (task) => task.depends_on.push("1"),
  flipAgent: (task) => (task.agent = task.agent ? undefined : "orchestrator"),
  badAgent: (task) => (task.agent = "wroker"),
  badRole: (task) => (task.role = "reviewer"),
  badKey: (task) => (task.deps = ["n0"]),
  twoScopes: (task) => (task.again = { scope: ["z/**", "a/**"] }),
  twoRoles: (task) => Object.assign(task, { role: "contract", again: { role: "integration" } }),
  mangled: (task) => task.scope.push("lib/_.ts"),
  namedGlob: (task) => Object.assign(task, { scope: [], title: "Tidy `m/**` and `n/*.ts`" }),
};

/** Lists as data. Without `faulty` they have sound ids and depend only on earlier tasks, though lifting can still close a cycle. */
export const taskTrees = ({ faulty = false, depth = 2, maxLength = 10 } = {}) =>
  fc.array(drafts(faulty, depth), { minLength: 1, maxLength, size: "max" }).map((roots) => {
    const count = (tasks) => tasks.reduce((sum, task) => sum + 1 + count(task.subtasks), 0);
    let next = 0;
    const finish = ({ scope, broad, needs, related, fault, subtasks, ...rest }) => {
      const number = next++;
      const task = {
        title: `Do part ${number}`,
        id: `n${number}`,
        ...rest,
        agent: subtasks.length > 0 ? "orchestrator" : undefined,
        scope: broad ? [broad] : [...scope],
        depends_on: number > 0 ? [...new Set(needs.map((need) => `n${need % number}`))] : [],
        related_to: related === undefined ? [] : [`n${related % count(roots)}`],
        subtasks: subtasks.map(finish),
      };
      faults[fault]?.(task, count(roots));
      return task;
    };
    return roots.map(finish);
  });

export function writeList(tasks, style = plainStyle, directives = "") {
  const { step, bullet, quote, form } = style;
  const nest = (lines) => lines.map((line) => step + line);
  const label = (key) =>
    (style.keyBullets ? `${bullet} ` : "") +
    style.label.replace("key", key).replace("Key", key[0].toUpperCase() + key.slice(1));
  const field = ([key, value]) => {
    if (key === "again") return Object.entries(value).flatMap(field);
    if (!value?.length) return [];
    if (typeof value === "string") return [`${label(key)} ${value}`];
    const entries = value.map((entry) => quote + entry + (quote === "“" ? "”" : quote));
    if (form === "rows") return [label(key), ...nest(entries.map((entry) => `${bullet} ${entry}`))];
    if (form === "wrapped") return [`${label(key)} [`, ...nest(entries.map((entry) => `${entry},`)), "]"];
    return [`${label(key)} ${form === "bare" ? entries.join(", ") : `[${entries.join(", ")}]`}`];
  };
  const item = ({ title, subtasks, ...fields }, index) => [
    `${style.numbered ? `${index + 1}.` : bullet} ${title}`,
    ...nest([
      ...Object.entries(fields).flatMap(field),
      ...(subtasks.length > 0 ? [label("subtasks"), ...nest(subtasks.flatMap(item))] : []),
    ]),
    ...(style.loose ? [""] : []),
  ];
  const fence = style.fenced ? ["```"] : [];
  const lines = [`Use $select:${directives}`, ...fence, ...tasks.flatMap(item), ...fence];
  return lines.map((line) => style.margin + line).join(style.eol) + (style.finalNewline ? style.eol : "");
}

export const caps = fc.constantFrom("", "", " cap: 1", " cap: 2", " cap: 3");
