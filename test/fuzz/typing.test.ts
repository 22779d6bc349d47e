// Types documents one character at a time. That takes too long for the unit tests.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { quickFixes, refactorings } from "../../server/src/planner/editing/codeActions";
import { completions } from "../../server/src/planner/editing/completion";
import { definitions } from "../../server/src/planner/editing/definition";
import { fixAllAction } from "../../server/src/planner/editing/fixAllAction";
import { folds } from "../../server/src/planner/editing/folding";
import { highlights } from "../../server/src/planner/editing/highlights";
import { hover } from "../../server/src/planner/editing/hover";
import { inlayHints } from "../../server/src/planner/editing/inlayHints";
import { links } from "../../server/src/planner/editing/links";
import { references } from "../../server/src/planner/editing/references";
import { prepareRename, rename } from "../../server/src/planner/editing/rename";
import { semanticTokens } from "../../server/src/planner/editing/semanticTokens";
import { symbols } from "../../server/src/planner/editing/symbols";
import { inOrder } from "../../server/src/base/text/edit";
import { analysisOf } from "../support/engine";
import { exampleOf, paths } from "../support/formats";

const examples = join(__dirname, "../../examples");
const files = ["docs/export.md", "src/export/csv/write.ts", "src/api/teams.ts", "web/teams/nav.tsx"];

const spansIn = (value) => {
  if (typeof value !== "object" || value === null) return [];
  return "start" in value ? [value] : Object.values(value).flatMap(spansIn);
};

function assertApart(spans) {
  spans.forEach((span, index) => assert.ok(index === 0 || spans[index - 1].end <= span.start, "two ranges overlap"));
}

const assertNested = ({ span, head, children }) => {
  for (const inner of [head, ...children.map((child) => child.span)])
    assert.ok(span.start <= inner.start && inner.end <= span.end, "a symbol does not hold its parts");
  children.forEach(assertNested);
};

/** Asks for every feature, checks what the protocol demands of the answers, and says how many ranges they held. */
async function askEverything(text, offset) {
  const analysis = analysisOf(text, { files });
  const cursor = { start: offset, end: offset };
  const offers = [true, false].flatMap((asked) => completions(analysis, offset, asked));
  const changes = [
    ...quickFixes(analysis, cursor),
    ...refactorings(analysis, cursor, true),
    ...refactorings(analysis, { start: offset >> 1, end: offset }, true),
    ...fixAllAction(analysis),
    rename(analysis, offset, "renamed"),
  ].map((change) => inOrder(change?.edits ?? []));
  const tokens = semanticTokens(analysis);
  const outline = symbols(analysis);
  const hints = inlayHints(analysis, { start: 0, end: Infinity }, { waves: true, defaultIds: true });
  const spans = spansIn([
    analysis.findings.map(({ span, related }) => [span, related]),
    [offers, changes, tokens, outline, folds(analysis), links(analysis, () => true)],
    [definitions, references, highlights, prepareRename].map((feature) => feature(analysis, offset)),
    hints.map((hint) => ({ start: hint.offset, end: hint.offset })),
    await hover(analysis, offset),
  ]);

  for (const { start, end } of spans)
    assert.ok(0 <= start && start <= end && end <= text.length, `${start}-${end} is outside`);
  for (const { edit } of offers)
    assert.ok(
      edit.start <= offset && offset <= edit.end && !/[\r\n]/.test(text.slice(edit.start, edit.end)),
      "a completion is misplaced",
    );
  [...changes, tokens.map(({ span }) => span)].forEach(assertApart);
  outline.forEach(assertNested);
  return spans.length;
}

const ways = {
  "typing it": (text, offset) => text.slice(0, offset),
  "typing each line above the rest": (text, offset) => text.slice(0, offset) + text.slice(offset).replace(/^.*/, ""),
  "moving through it": (text) => text,
};

const AWKWARD = `## Use **$select** cap=2
skip_done: true
1. [x] id: “One” <!-- orchplan-disable cycle -->
- **Scope:** ["lib/_.ts", src/exprot,
  'a b]
2) Two
\t* Depends on:
\t\t- #1
\t\t- t-3.1
\trole:
\tscope: a
\tscope: b
3. Three
  - agent: orchestrator
  - subtasks:
    -
    - Four
      - related_to: [2,1]
`;

const documents = new Map([
  ...readdirSync(examples)
    .filter((name) => name.endsWith(".md"))
    .map((name) => [name, readFileSync(join(examples, name), "utf8")]),
  ["an awkward list", AWKWARD],
  ["an awkward list in a quote", AWKWARD.replace(/^(?=.)/gm, "> ")],
]);

describe("every feature stays inside the document", () => {
  for (const [name, whole] of documents)
    for (const [way, textAt] of Object.entries(ways))
      it(`in ${name}, ${way}`, async () => {
        let ranges = 0;
        for (let offset = 0; offset <= whole.length; offset++) {
          const text = textAt(whole, offset);
          ranges += await askEverything(text, offset).catch((cause) => {
            throw new Error(`${cause.message} at\n${text.slice(0, offset)}‸${text.slice(offset)}`, { cause });
          });
        }
        assert.ok(ranges > whole.length);
      });
});

describe("the reader of another tool's file", () => {
  for (const [kind, path] of Object.entries(paths))
    it(`keeps every range inside ${kind} while it is typed`, () => {
      const text = exampleOf(kind);
      for (let length = 0; length <= text.length; length++) {
        const { plans, findings } = analysisOf(text.slice(0, length), { path });
        const tokens = plans
          .flatMap(({ tasks }) => tasks)
          .flatMap(({ source }) => [source.span, source.head, ...source.scope, ...source.dependsOn]);
        for (const { start, end } of [...tokens, ...findings.map(({ span }) => span)])
          assert.ok(start >= 0 && start <= end && end <= length, `${start}-${end} of ${length}`);
      }
    });
});
