import assert from "node:assert/strict";
import { fixed, list, task, underlined } from "../../../support/engine";

const scopedTo = (entry) => list(task("a", `scope: [\`${entry}\`]`));

describe("scope_typo", () => {
  for (const [entry, existing, meant] of [
    ["src/comopnents/**", "src/components/a.ts", "src/components/**"],
    ["src/componets/New.tsx", "src/components/a.ts", "src/components/New.tsx"],
    ["src/utills", "src/utils/a.ts", "src/utils"],
    ["scr/**/*.ts", "src/a.ts", "src/**/*.ts"],
    ["./lib/userSevrice.ts", "lib/userService.ts", "lib/userService.ts"],
    ["/db/migratiins/{a,b}.sql", "db/migrations/a.sql", "/db/migrations/{a,b}.sql"],
    ["package.jsno", "package.json", "package.json"],
    ["REDAME.md", "README.md", "README.md"],
  ])
    it(`corrects ${entry}`, () => {
      const options = { files: [existing] };
      assert.deepEqual(underlined(scopedTo(entry), "scope_typo", options), [entry]);
      assert.equal(fixed(scopedTo(entry), "scope_typo", "", options), scopedTo(meant));
    });

  for (const [entry, ...files] of [
    ["src/user.ts", "src/users.ts"],
    ["src/users/**", "src/user/index.ts"],
    ["api/v2/**", "api/v1/a.ts"],
    ["db/0012_migration.sql", "db/0021_migration.sql"],
    ["Button.tsx", "Button.ts"],
    ["config.mjs", "config.cjs"],
    ["config.yml", "config.yaml"],
    ["reader.ts", "header.ts"],
    ["encoder.ts", "decoder.ts"],
    ["formatter.ts", "formatted.ts"],
    ["contact/**", "contract/a.ts"],
    ["cvs/**", "csv/a.ts"],
    ["messages.de.json", "messages.da.json"],
    ["readme.md", "README.md"],
    ["src/comopnents/a.ts", "src/components"],
    ["src/comopnents/**", "src/components/a.ts", "src/comopnents/a.ts"],
    ["!src/comopnents/**", "src/components/a.ts"],
    ["db:comopnents", "db:components"],
  ])
    it(`takes ${entry} beside ${files.join(" and ")} as meant`, () =>
      assert.deepEqual(underlined(scopedTo(entry), "scope_typo", { files }), []));

  it("takes a word that the title also uses as meant", () => {
    const flagged = (title) =>
      underlined(list(`- ${title}\n  - scope: src/calm`), "scope_typo", { files: ["src/clam/a.ts"] });
    assert.deepEqual([flagged("Add a mode"), flagged("Add a Calm mode")], [["src/calm"], []]);
  });
});
