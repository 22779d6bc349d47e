import assert from "node:assert/strict";
import { migrationClash } from "../../../../server/src/planner";
import { list, task, underlined } from "../../../support/engine";

describe("the number of a migration", () => {
  const clashing = [
    "migrations/002_tags.sql migrations/002_users.sql",
    "migrations/02-tags.sql migrations/0002_users.up.sql",
    "shop/migrations/0002_tags.py shop/migrations/0002_users.py",
    "db/migrate/20260105120000_tags.rb db/migrate/20260105120000_users.rb",
    "supabase/migrations/20260105_tags.sql supabase/migrations/20260105_users.sql",
    "sql/V1_2__tags.sql sql/V1.2__users.sql",
    "migrations/2026-01-05-120000_tags/up.sql migrations/2026-01-05-120000_users/up.sql",
    "migrations/002.do.tags.sql migrations/002.do.users.sql",
    "migrations/002_2fa.sql migrations/002_users.sql",
    "drizzle/0002_tags.sql drizzle/0002_users.sql",
  ];
  for (const [added, other] of clashing.map((pair) => pair.split(" ")))
    it(`${added} clashes with ${other}`, () => {
      const clash = migrationClash(["src/a.ts", added], ["README.md", other, added]);
      assert.deepEqual([clash?.path, clash?.other], [added, other]);
    });

  const apart = [
    "migrations/003_tags.sql migrations/002_tags.sql",
    "migrations/002_tags.down.sql migrations/002_tags.up.sql",
    "migrations/002_tags_test.go migrations/002_tags.go",
    "migrations/002_tags/down.sql migrations/002_tags/up.sql",
    "migrations/20260105_02_tags.sql migrations/20260105_01_users.sql",
    "migrations/20260105_tags.js migrations/20260105_users.js migrations/20250101_a.js migrations/20250101_b.js",
    "shop/migrations/0002_tags.py blog/migrations/0002_users.py",
    "migrations/mysql/002_tags.sql migrations/sqlite/002_users.sql",
    "docs/migrations/002_tags.md docs/migrations/002_users.md",
    "chapters/002_tags.sql chapters/002_users.sql",
  ];
  for (const [added, ...existing] of apart.map((paths) => paths.split(" ")))
    it(`${added} may stand beside ${existing[0]}`, () => assert.equal(migrationClash([added], existing), undefined));
});

describe("duplicate_migration", () => {
  const found = (scopes, files = []) =>
    underlined(list(...scopes.map((scope, index) => task(`t${index}`, `scope: ${scope}`))), "duplicate_migration", {
      files,
    });
  const [tags, users] = ["db/migrations/002_tags.sql", "db/migrations/002_users.sql"];

  it("is on the later of two tasks", () => assert.deepEqual(found([tags, users]), [users]));
  it("is on a task whose number the project has", () => assert.deepEqual(found([users], [tags]), [users]));
  it("is not on tasks that edit one migration, or those that are there, or rename one", () =>
    assert.deepEqual(
      [found([tags, tags]), found([tags, users], [tags, users]), found([`${tags} -> ${users}`], [tags])],
      [[], [], []],
    ));
});
