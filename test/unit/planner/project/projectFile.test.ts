import Ajv from "ajv";
import assert from "node:assert/strict";
import schema from "../../../../schemas/config.schema.json";
import { CONFIG_KEYS, readProjectConfig } from "../../../../server/src/planner/project/projectFile";
import { matcher } from "../../../../server/src/planner/project/gitignore";

const faultsOf = (text) =>
  readProjectConfig(text).analysis.findings.map(
    ({ span, severity }) => `${severity} ${text.slice(span.start, span.end)}`,
  );

describe("the project file", () => {
  const validate = new Ajv({ strict: false }).compile(schema);

  for (const [text, ...faults] of [
    ["{}"],
    ['{"$schema": "x", "cap": "auto", "specKit": false, "ignore": ["a"], "severity": {"cycle": "off"}, "audit": {}}'],
    ["[]", "error []"],
    ["null", "error null"],
    ['{"cap": 1.5}', "warning 1.5"],
    ['{"cap": "2"}', 'warning "2"'],
    ['{"ignore": "a"}', 'warning "a"'],
    ['{"shared": ["package.json"]}'],
    ['{"shared": "a"}', 'warning "a"'],
    ['{"specKit": "no"}', 'warning "no"'],
    ['{"severity": []}', "warning []"],
    ['{"severity": {"cycle": "warn"}}', 'warning "warn"'],
    ['{"severity": {"constructor": "off"}}', 'warning "constructor"'],
    ['{"__proto__": {"cap": 1}}', 'warning "__proto__"'],
  ])
    it(`judges ${text} as its schema does`, () => {
      assert.deepEqual(faultsOf(text), faults);
      assert.equal(validate(JSON.parse(text)), faults.length === 0);
    });

  it("may be empty, and have comments and trailing commas", () => {
    for (const text of ["", "// Nothing yet\n", '{ /* two */ "cap": 2, }']) assert.deepEqual(faultsOf(text), []);
  });

  it("keeps its valid settings beside a bad one, but none after a syntax error", () => {
    assert.equal(readProjectConfig('{"cap": 2, "ignore": 1}').settings.cap, 2);
    assert.deepEqual(readProjectConfig('{"cap": 2, "ignore": [').settings, {});
  });

  it("ignores a file however its accents are encoded", () => {
    assert.deepEqual(["cafe\u0301/a.md", "caf\u00e9/a.md", "cafe/a.md"].map(matcher(["cafe\u0301/"])), [
      true,
      true,
      false,
    ]);
  });

  it("is refused if nested without end", () => {
    assert.deepEqual(faultsOf("[".repeat(100_000)), ["error "]);
  });

  it("has the keys that its schema lists", () => assert.deepEqual(Object.keys(schema.properties), CONFIG_KEYS));
});
