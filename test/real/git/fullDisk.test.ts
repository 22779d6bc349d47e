import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { executable } from "../../support/cli";
import { gitEnv } from "../../support/git";
import { needing } from "../../support/requirements";
import { item, lines, listOf } from "../../support/runs";
import { folderWith } from "../../support/scratch";

const canMount = spawnSync("unshare", ["-rm", "true"]).status === 0;

/** The task rewrites one large file and adds another. `finish` is tried with ever more room, until it lands. */
const SCRIPT = lines(
  "mount -t tmpfs -o size=8m tmpfs disk && cp -r shop disk && cd disk/shop",
  "git init -q -b main && git add . && git commit -qm Start",
  'op() { "$NODE" "$ORCHPLAN" "$@"; }',
  "op start tasks.md --check true > /dev/null",
  "for name in old new; do head -c 200000 /dev/urandom > ../shop.worktrees/a/src/a/$name; done",
  "for room in $(seq 0 90 3000); do",
  "  rm -f ../filler; head -c ${room}K /dev/zero > ../room; cat /dev/zero > ../filler 2> /dev/null; rm ../room",
  "  said=$(op finish tasks.md a 2>&1); status=$?; rm ../filler",
  '  echo "$status|$(git status --porcelain)|$said" | tr "\\n" " "; echo',
  "  test $status != 0 || break",
  "done",
);

needing({ "a private mount": canMount }).describe("a full disk", () => {
  it("is named as the cause at whatever step it strikes, and leaves the user's checkout whole", () => {
    const files = { "shop/tasks.md": listOf(item("a")), "shop/src/a/old": randomBytes(100_000), "disk/empty": "" };
    const env = { ...process.env, ...gitEnv, NODE: process.execPath, ORCHPLAN: executable };
    const { stdout, stderr } = spawnSync("unshare", ["-rm", "sh", "-c", SCRIPT], {
      cwd: folderWith(files),
      env,
      encoding: "utf8",
    });
    const tries = stdout.trim().split("\n");
    assert.match(tries.at(-1), /^0\|\|/, stdout + stderr);
    assert.ok(tries.length > 3, stdout);
    const isClear = (said) => /^[12]\|\|(?!.* at \S+ \().*(is full|no space left)/i.test(said);
    assert.deepEqual(
      tries.slice(0, -1).filter((said) => !isClear(said)),
      [],
    );
  });
});
