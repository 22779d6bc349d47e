import { assertLinear } from "../support/steps";
import assert from "node:assert/strict";
import { FILES, TABLE } from "../fuzz/auditInputs";
import { audit, codexTask, withCrontab } from "../support/audit/audit";

/** A quarter of this is still several of the longest sentence that is read as one. */
const CHARACTERS = 10_000;

const UNITS = [
  "$(",
  '"$(',
  "${a:-",
  "`",
  "[",
  "[$a](",
  "$a ",
  "a/",
  "a.md ",
  "\\",
  " ",
  "\n",
  "<!--",
  "- x:\n",
  "token=",
  "x",
  "<a>",
  "%",
];

/** Audits a home in which every file ends with `text`. */
async function auditEndingIn(text: string) {
  const files = Object.fromEntries(Object.keys(FILES).map((name) => [name, FILES[name] + text]));
  const { tasks } = await audit(
    withCrontab(`0 9 * * * codex exec ${text}\n${TABLE}`, { ...files, ...codexTask("t", `Run $a. ${text}`) }),
  );
  assert.ok(tasks.some(({ id }) => id === "t"));
}

describe("the work of an audit grows with its files, not with their square", () => {
  for (const unit of UNITS)
    it(`for ${JSON.stringify(unit)} many times over`, () =>
      assertLinear(CHARACTERS, (size) => () => auditEndingIn(unit.repeat(size / unit.length))));
});
