import { flatMap } from "../../base/collections";
import { remember } from "../../base/memo";
import { quote } from "../../base/text/words";
import { parentOf } from "../formats/workspace";
import { isCertainMention } from "../paths/mentionedPaths";
import { type Migration, migrationAt, MigrationNumbers } from "../paths/migrations";
import { isGlob } from "../schedule/paths";
import type { ScopeEntry, Task } from "../schedule/task";
import type { Rule } from "./rule";

export const duplicateMigration: Rule = {
  code: "duplicate_migration",
  severity: "warning",
  *check({ tasks, files }) {
    const planned = flatMap(tasks, migrationsOf).filter(({ migration }) => !files.exists(migration.path));
    const numbersByFolder = new Map<string, MigrationNumbers>();
    const authors = new Map<Migration, (typeof planned)[number]>();
    for (const each of planned) {
      const { task, entry, migration } = each;
      const folder = parentOf(migration.slot);
      const numbers = remember(
        numbersByFolder,
        folder,
        () => new MigrationNumbers(files.list(folder).map((name) => `${folder}/${name}`)),
      );
      const other = numbers.rivalOf(migration);
      const author = other && authors.get(other);
      if (!other) numbers.take(migration);
      authors.set(migration, each);
      // A task that names the holder of its number renames or replaces it.
      if (!other || task.scope.entries.some(({ path }) => path === other.path)) continue;
      const holder = author ? `, which ${quote(author.task.id)} adds` : "";
      yield {
        span: entry.token ?? task.source.head,
        message: `${quote(migration.path)} has the same migration number as ${quote(other.path)}${holder}. Git would merge the two, and a database may then skip one. Give it a number that is not taken.`,
        task,
        subjects: author ? [author.task.id, task.id] : [task.id],
        related: author && [
          {
            span: author.entry.token ?? author.task.source.head,
            message: `${quote(author.task.id)} takes the number first.`,
          },
        ],
      };
    }
  },
};

/** Those that an unfinished task writes beyond doubt. */
const migrationsOf = (task: Task): { task: Task; entry: ScopeEntry; migration: Migration }[] =>
  flatMap(task.done ? [] : task.scope.entries, (entry) => {
    const migration = migrationAt(entry.path);
    if (!migration || !entry.token || entry.unclear || entry.prefixes.length === 0 || isGlob(entry.path)) return [];
    return task.scope.origin === "written" || isCertainMention(entry.token) ? [{ task, entry, migration }] : [];
  });
