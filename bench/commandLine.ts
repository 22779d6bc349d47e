// Times the whole built command, start-up included.
import assert from "node:assert/strict";
import { orchplan } from "../test/support/cli";
import { folderWith } from "../test/support/scratch";
import { asList, projectGraph, prose, shapes } from "./lists";
import { medianOf, ms, printTable, timed, times } from "./measure";

const run = (args, cwd) => medianOf(3, () => timed(() => assert.equal(orchplan(args, { cwd }).status, 0)));

async function main() {
  const rows = [];
  for (const [name, make] of Object.entries(shapes)) {
    const folder = folderWith({ "small.md": asList(make(1000)), "large.md": asList(make(10_000)) });
    const [small, large] = [await run(["plan", "small.md"], folder), await run(["plan", "large.md"], folder)];
    rows.push({ name, small, large });
  }
  printTable(
    ["`plan`, as YAML", "1,000 tasks", "10,000 tasks", "Ratio"],
    rows.map(({ name, small, large }) => [name, ms(small), ms(large), times(large / small)]),
  );

  const checks = [];
  for (const [name, every] of Object.entries({
    "one in a hundred has a list of 20 tasks": 100,
    "each has a list of 5 tasks": 1,
  })) {
    const list = asList(projectGraph(every === 1 ? 5 : 20));
    const files = Array.from({ length: 10_000 }, (_, index) => [
      `docs/${index % 200}/${index}.md`,
      prose(3000) + (index % every === 0 ? list : ""),
    ]);
    const folder = folderWith({ ...Object.fromEntries(files), ".gitignore": "dist/\n*.log\n" });
    checks.push({ name, time: await run(["check", "."], folder) });
  }
  printTable(
    ["`check` on 10,000 markdown files of 3 kB", "Time"],
    checks.map(({ name, time }) => [name, ms(time)]),
  );
}

main();
