import assert from "node:assert/strict";
import { tokenizers } from "./tokenize";

// «These» are the words that OrchPlan colours.
const CASES = {
  "a list":
    "Use «$select» to plan:\n1. A **bold** task\n   - «id»: `a`\n   - «depends_on»: [b]\n   - Note: the id: here",
  directives: "Use «$select»: «cap»=2\n«max_tasks»: 3\n\n- «id»: a\n  - «scope»: a",
  "a heading as the marker": "## Use «$select»\n\n1. A\n   - «role»: contract",
  "a decorated marker":
    "**Use «$select»:**\n- A\n  - «id»: a\n\nPlease use `«$select»` to plan this.\n- B\n  - «id»: b",
  "keys as people type them": "Use «$select»\n1) A\n   * **«Depends on»**: b\n   «SCOPE»: a\n   + **«related-to»:** c",
  "nested subtasks":
    "Use «$select»\n1. A\n   - «subtasks»:\n     - B\n       - «subtasks»:\n         - C\n           - «id»: c",
  "a block quote": "> Use «$select»\n> - A\n>   - «id»: a\n\n- B\n  - id: b",
  "an indented block": "Text\n\n    Use «$select»\n    - A\n      - «id»: a\n\nText",
  "a fence around both": "```text\nUse «$select»\n- A\n  - «scope»: *.ts, *.js\n```\n- B\n  - id: *b*",
  "a markdown fence": "```markdown\nUse «$select»\n- A\n  - «id»: a\n```\n- B\n  - id: *b*",
  "a fence after the marker": "Use «$select»\n```\n- A\n  - «id»: a\nprose\n```\n# *Heading*",
  "code nested in a task": "Use «$select»\n- A\n  ```\n  id: code\n  ```\n  - «id»: a",
  "a list that prose has ended": "Use «$select»\n- A\n  - «id»: a\n\nProse.\n\n- B\n  - id: b",
  "a list that a heading has ended": "Use «$select»\n- A\n  - «id»: a\n# Next\n- B\n  - id: b",
  "a list without a marker": "Fields:\n- id: the key\n- title: a name\n- scope: openid",
  "API documentation":
    "## $select\n\nUse $select to return fewer fields.\n- id: the key\n\nUse $select=id to plan\n- id: x",
  "a comment": "<!--\nUse $select\n- id: a\n-->",
};

const isOurs = (scope) => scope.endsWith(".orchplan");
const isColoured = ({ scopes }) => scopes.some((scope) => isOurs(scope) && !scope.startsWith("meta."));
const marked = (tokens) => tokens.map((token) => (isColoured(token) ? `«${token.text}»` : token.text)).join("");
const hostScopes = (tokens) =>
  tokens.flatMap(({ text, scopes }) =>
    [...text].map((char) => `${char} ${scopes.filter((s) => !isOurs(s)).join(" ")}`),
  );

for (const scope of ["text.html.markdown", "text.html.markdown.prompt"]) {
  describe(`the grammar in ${scope}`, () => {
    let alone, injected;
    before(async () => ({ alone, injected } = await tokenizers(scope)));

    for (const [name, expected] of Object.entries(CASES)) {
      it(`colours ${name} and leaves the markdown as it was`, () => {
        const text = expected.replace(/[«»]/g, "");
        assert.equal(marked(injected(text)), expected.replaceAll("\n", ""));
        assert.deepEqual(hostScopes(injected(text)), hostScopes(alone(text)));
      });
    }

    it("colours the marker where markdown would see math", () => {
      for (const line of ["Use «$select» to plan, for 5$ a task:", "«$select» a plan for 5$ a task:", "«$select»:"]) {
        assert.equal(marked(injected(`${line.replace(/[«»]/g, "")}\n- id: a`)), `${line}- «id»: a`);
      }
    });
  });
}
