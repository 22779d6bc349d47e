/** Pieces of every syntax that we read, and characters that parsers get wrong. */
const FRAGMENTS = [
  ...["\n", "\r\n", "\r", "\n\n", " ", "  ", "\t", "\n  - ", "\n- ", "\n1. ", "\n> ", "\n    ", "\n## ", "\n---\n"],
  ...[
    "```",
    "\n```\n",
    "\n  ~~~\n",
    "<!--",
    "-->",
    "<!-- orchplan-disable -->",
    "Use $select:\n",
    "$select",
    "cap: 2",
    "max_tasks=1",
  ],
  ...[
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    '"',
    "'",
    "`",
    "“",
    "”",
    ",",
    ":",
    "\\",
    "*",
    "**",
    "_",
    "#",
    "!",
    "/",
    "..",
    "none",
    "[x] ",
  ],
  ...[
    "id: ",
    "title: ",
    "scope: ",
    "depends_on: ",
    "related_to: ",
    "validation: ",
    "agent: orchestrator",
    "subtasks:",
    "skip_done: true",
  ],
  ...[
    "[P] ",
    "T001",
    "T002-T009",
    "(depends on ",
    "- [ ] 1.1 ",
    "null",
    "[]",
    "{}",
    "0",
    "-1",
    "1e3",
    "__proto__",
    "constructor",
  ],
  ...["<files>", "</files>", "<objective>", "wave: 2", "01-02", "[1]", "status: halted", "status: superseded"],
  ...["TASK-02", "modified_files: ", "dependencies: ", "parent_task_id: ", "@me", "&a ", "*a", ">-"],
  ...["\n### Task 2: ", "\n**Files:**\n", "- Create: ", "- Read: ", "**Depends on:** Task 1", "Consumes: "],
  ...["\u0000", "\u001b[2J", "\u2028", "\ufeff", "\ud83d", "🚀", "İ", "e\u0301"],
];

/** One to four random changes. `random(n)` gives a whole number below n. */
export function mutate(text, corpus, random) {
  const pick = (values) => values[random(values.length)];
  const splice = (source, remove, insert) => {
    const at = random(source.length + 1);
    return source.slice(0, at) + insert + source.slice(at + remove);
  };
  const onLines = (change) => (source) => {
    const lines = source.split("\n");
    const at = random(lines.length);
    lines.splice(at, 1, ...change(lines[at]));
    return lines.join("\n");
  };
  const changes = [
    (source) => splice(source, 0, pick(FRAGMENTS)),
    (source) => splice(source, 1 + random(8), pick(FRAGMENTS)),
    (source) => splice(source, 1 + random(20), ""),
    (source) => source.slice(0, random(source.length + 1)),
    onLines(() => []),
    onLines((line) => [line, line]),
    onLines((line) => [line + pick(FRAGMENTS)]),
    onLines((line) => [" ".repeat(random(9)) + line.trimStart()]),
    onLines((line) => [line, pick(pick(corpus).text.split("\n"))]),
    onLines((line) => [line.replace(/:.*?(,?)$/, (_, comma) => `: ${pick(FRAGMENTS)}${comma}`)]),
  ];
  for (let count = 1 + random(4); count > 0; count--) text = pick(changes)(text);
  return text;
}
