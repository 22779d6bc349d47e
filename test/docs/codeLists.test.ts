import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { rules } from "../../server/src/planner/rules";

const SEVERITIES = ["error", "warning", "info", "hint", "off"];

/** Each file that must list every code, and how to write the list into it. */
const LISTS = {
  "package.json": (manifest) => {
    // The Settings editor offers only the keys that `properties` names, each with its own values.
    manifest.contributes.configuration.properties["orchplan.severity"].properties = Object.fromEntries(
      rules.map(({ code, severity }) => [code, { type: "string", enum: SEVERITIES, default: severity }]),
    );
  },
  "schemas/config.schema.json": (schema) => {
    schema.properties.severity.propertyNames.enum = rules.map(({ code }) => code);
  },
};

describe("the lists of diagnostic codes", () => {
  for (const [name, writeCodes] of Object.entries(LISTS)) {
    it(`are complete in ${name} (UPDATE_DOCS=1 rewrites it)`, async () => {
      const filepath = join(__dirname, "../..", name);
      const read = () => JSON.parse(readFileSync(filepath, "utf8"));
      const expected = read();
      writeCodes(expected);
      if (process.env.UPDATE_DOCS) {
        const style = await resolveConfig(filepath);
        writeFileSync(filepath, await format(JSON.stringify(expected), { ...style, filepath }));
      }
      assert.deepEqual(read(), expected);
    });
  }
});
