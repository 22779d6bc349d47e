import assert from "node:assert/strict";
import fc from "fast-check";
import { analysisOf } from "../../../support/engine";
import { paths } from "../../../support/formats";

const RUNS = { seed: 11, numRuns: 100 };
const oneOf = (text) => fc.constantFrom(...text.split("|"));
const lineEnds = oneOf("\n|\r\n");
const gaps = oneOf("|\n|\n\n");
const holds = ({ start, end }, offset) => start <= offset && offset < end;

/** The words "Work 1", "Work 2"… each start a task, or have a finding at or above them that says why not. */
function assertNoItemVanishes(text, path) {
  const { plans, findings } = analysisOf(text, { path });
  const tasks = plans.flatMap((plan) => plan.tasks);
  for (const { index } of text.matchAll(/Work \d/g)) {
    const isRead = tasks.some(({ source }) => holds(source.head, index));
    const isReported = findings.some(
      ({ code, span }) => /^(unread_item|unmarked_list)$/.test(code) && span.start <= index,
    );
    assert.ok(isRead || isReported, JSON.stringify(text));
  }
}

function assertDependencyCounts(text, path, words) {
  const { plans, findings } = analysisOf(text, { path });
  const start = text.lastIndexOf(words);
  const [first, last] = [plans[0].tasks[0], plans[0].tasks.at(-1)];
  const isConsumed = !last.source.statesItsOrder && last.source.consumes?.includes(first.source);
  const isRead = isConsumed || last.dependsOn.some(({ targets }) => targets.includes(first));
  const isReported = findings.some(({ span }) => span.start < start + words.length && span.end > start);
  assert.ok(isRead || isReported, JSON.stringify(text));
}

const keywords = oneOf("depends on|Depends on|depends_on|depends-on|**Depends on**|Blocked by|depends upon|waits for");
const colons = oneOf(": | | = |:|： ");
const dependencies = (targets) =>
  fc
    .tuple(keywords, colons, oneOf("_|[_]|`_`|**_**|task _|the _ task|_."), oneOf(targets))
    .map(([keyword, colon, dress, target]) => keyword + colon + dress.replace("_", target));

describe("nothing vanishes from a $select list", () => {
  it("reads or reports every item", () => {
    const marks = oneOf("N. _|N) _|- _|**N. _**|**N.** _|N._|N\\. _|(N) _|N: _|N - _|-_|– _|[ ] _|Task N: _|N、_");
    const items = fc.array(fc.tuple(marks, fc.boolean(), gaps), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(items, lineEnds, (rest, lineEnd) => {
        const written = [["N. _", true, ""], ...rest].map(([mark, hasKeys, gap], index) => {
          const head = mark.replace("N", index + 1).replace("_", `Work ${index + 1}`);
          return `${gap}${head}\n${hasKeys ? `   - scope: part${index}/\n` : ""}`;
        });
        assertNoItemVanishes(`Use $select:\n${written.join("")}`.replaceAll("\n", lineEnd));
      }),
      RUNS,
    );
  });

  it("reads or reports every dependency", () => {
    const places = oneOf(
      "\n  - _|\n  _|\n_|\n- _|\n  - Notes\n    - _|\n  - description: It is hard. _|\n  - Later (_)",
    );
    fc.assert(
      fc.property(dependencies("first|1|nobody"), places, (words, place) => {
        const text = `Use $select:\n1. One\n  - id: first\n  - scope: a/\n2. Two\n  - scope: b/${place.replace("_", words)}\n`;
        assertDependencyCounts(text, undefined, words);
      }),
      RUNS,
    );
  });
});

const checklists = {
  "spec-kit": {
    first: "## Phase 1\n- [ ] T001 Work 0",
    marks: "T00N|[P] T00N|🚧 T00N|**T00N**:|T001-N|T0N0-T0N5|[US1]||X00N|Task T00N",
    last: "- [ ] T002 Two",
    targets: "T001|t001|1|nobody",
  },
  kiro: {
    first: "- [ ] 1. Work 0",
    marks: "N.|N.1|**N.**|🚧 N.|Task N:||(P)x|* N.",
    last: "- [ ] 2. Two",
    targets: "1|9.9|nobody",
  },
  openspec: {
    first: "## 1. Group\n- [ ] 1.1 Work 0",
    marks: "1.N|1.Na|**1.N**|🚧 1.N|Task 1.N:||N.",
    last: "- [ ] 1.2 Two",
    targets: "1.1|9.9|nobody",
  },
};

for (const [kind, { first, marks, last, targets }] of Object.entries(checklists))
  describe(`nothing vanishes from a ${kind} file`, () => {
    it("reads or reports every checkbox", () => {
      const between = oneOf("|\n|Some prose.\n|## Phase 2\n|### More\n|## Notes\n|---\n");
      const rows = fc.array(fc.tuple(between, oneOf("- [ ]|* [ ]|- []|- \\[ ]|1. [ ]"), oneOf(marks)), {
        maxLength: 5,
      });
      fc.assert(
        fc.property(rows, lineEnds, (rest, lineEnd) => {
          const written = rest.map(
            ([before, box, mark], index) => `${before}${box} ${mark.replaceAll("N", index + 2)} Work ${index + 1}\n`,
          );
          assertNoItemVanishes(`${first}\n${written.join("")}`.replaceAll("\n", lineEnd), paths[kind]);
        }),
        RUNS,
      );
    });

    it("reads on past a fence that is never closed, and inside one around the whole file", () => {
      const whole = `${first}\n${last}\n`;
      for (const text of [`${first}\n~~~sh\nmake\n${last}\n`, `~~~~markdown\n${whole}\n~~~sh\nmake\n~~~\n~~~~\n`])
        assert.equal(analysisOf(text, { path: paths[kind] }).plans[0].tasks.length, 2, text);
    });

    it("reads or reports every dependency", () =>
      fc.assert(
        fc.property(dependencies(targets), oneOf(" (_)|; _| - _|. _|\n  - _|\n  _"), (words, place) =>
          assertDependencyCounts(`${first}\n${last}${place.replace("_", words)}\n`, paths[kind], words),
        ),
        RUNS,
      ));
  });

describe("nothing vanishes from a plan with task headings", () => {
  const section = (heading, rest = "") =>
    `${heading}\n**Files:**\n- Modify: \`src/${/\d/.exec(heading)}.ts\`\n\n${rest}\n\n`;
  const first = section("### Task 1: Work 0", "**Depends on:** none");

  it("reads or reports every task", () => {
    const marks = oneOf(
      "### Task N: _|## Task N - _|### Task N. _|###Task N: _|**Task N: _**|Task N: _|### N. _|### _",
    );
    fc.assert(
      fc.property(fc.array(marks, { maxLength: 3 }), lineEnds, (rest, lineEnd) => {
        const written = rest.map((mark, index) =>
          section(mark.replace("N", index + 2).replace("_", `Work ${index + 1}`)),
        );
        assertNoItemVanishes([first, ...written].join("").replaceAll("\n", lineEnd), paths.headings);
      }),
      RUNS,
    );
  });

  it("reads or reports every dependency", () =>
    fc.assert(
      fc.property(keywords, colons, oneOf("_|- _|> _|Depends on: none\n\nThis task _."), (keyword, colon, place) => {
        const words = `${keyword}${colon}Task 1`;
        assertDependencyCounts(first + section("### Task 2: Two", place.replace("_", words)), paths.headings, words);
      }),
      RUNS,
    ));
});
