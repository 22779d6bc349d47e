// An agent that drafts a plan when it is asked for one, and does a task of that plan when it is given one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith } from "./scratch";

const PLAN = `# Greeting

Use $select to plan:

1. Write the words.
   - id: words
   - scope: [\`src/words.js\`]
2. Write the name.
   - id: name
   - scope: [\`src/name.js\`]
3. Greet.
   - id: greet
   - depends_on: [words, name]
   - scope: [\`src/greet.js\`]
`;

const SOURCES = {
  words: 'module.exports = "Hello";\n',
  name: 'module.exports = "shop";\n',
  greet: 'console.log(require("./words"), require("./name"));\n',
};

const SCRIPT = `const { mkdirSync, writeFileSync } = require("node:fs");
const task = process.env.ORCHPLAN_TASK;
if (task) {
  mkdirSync("src", { recursive: true });
  writeFileSync("src/" + task + ".js", ${JSON.stringify(SOURCES)}[task]);
  console.log("Outcome: done");
} else console.log(${JSON.stringify(`<plan>\n${PLAN}</plan>`)});
`;

/** The command line of the agent. */
export const standInAgent = () => `"${process.execPath}" "${join(folderWith({ "agent.cjs": SCRIPT }), "agent.cjs")}"`;

/** Asserts that each task of the agent's plan is one commit in the working tree, the one that waits last. */
export function assertPlanLanded(repository) {
  const [last, ...others] = repository.git("log", "--format=%s", "--", "src").trim().split("\n");
  assert.deepEqual([last, others.sort()], ["greet: Greet", ["name: Write the name", "words: Write the words"]]);
  for (const [task, source] of Object.entries(SOURCES))
    assert.equal(repository.git("show", `HEAD:src/${task}.js`), source);
  assert.equal(repository.git("status", "--porcelain", "--", "src"), "");
}
