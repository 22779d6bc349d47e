import { appendTo } from "../../base/collections";
import { quote } from "../../base/text/words";

/** A file of a database migration. Most tools know a migration by its number alone. */
export interface Migration {
  readonly path: string;
  /** As written: `002`, `V1.2` or a timestamp. */
  readonly number: string;
  /** Equal for the migrations of one folder and one number. */
  readonly slot: string;
  /** Equal for the files of one migration, such as its `up` and its `down`. */
  readonly name: string;
}

export interface MigrationClash {
  /** The added file. */
  readonly path: string;
  /** The file that has its number already. */
  readonly other: string;
  readonly number: string;
  /** The fact, its consequence and the way out. */
  readonly message: string;
}

const MIGRATION_FOLDER = /(^|\/)([\w-]*migrat(e|ions?)|drizzle|alembic\/versions)\//i;
/** A number may have parts, as `2024-01-05-120000` and `V1_2` do. It starts the name of a file, or of its folder. */
const NUMBERED = /^(?<folder>(?:[^/]+\/)*?)(?<number>[Vm]?\d+(?:[._-]\d+(?=[._-]))*)[._-]+(?<name>[^/]*\p{L}[^/]*)/u;
const FLYWAY_FILE = /(^|\/)V\d[\d._]*__[^/]+\.sql$/;
const NO_MIGRATION = /\.(md|mdx|rst|txt|snap)$|(^|\/)(docs?|(__)?tests?(__)?|testdata|fixtures)\//i;
/** What tells the files of one migration apart. */
const ROLE = /^(up|down|do|undo)[._-]|[_-](up|down|undo|rollback|test|spec)(?=\.|$)|\..*/gi;
const DAY = /^20\d\d[._-]?\d\d[._-]?\d\d$/;

export function migrationAt(path: string): Migration | undefined {
  const home = MIGRATION_FOLDER.exec(path) ?? FLYWAY_FILE.exec(path);
  if (!home || NO_MIGRATION.test(path)) return undefined;
  const above = path.slice(0, home.index + (home[1]?.length ?? 0));
  const { folder, number, name } = NUMBERED.exec(path.slice(above.length))?.groups ?? {};
  if (number === undefined || name === undefined) return undefined;
  const value = number.replace(/(?<!\d)0+(?=\d)/g, "").replace(/[_-]/g, ".");
  return { path, number, slot: `${above}${folder}${value}`, name: name.replace(ROLE, "").toLowerCase() };
}

/** The numbers that are taken. */
export class MigrationNumbers {
  private readonly holders = new Map<string, Migration[]>();
  /** Where two migrations of one day stand together already, the project's tool goes by the whole name. */
  private readonly repeatsDays: boolean = false;

  constructor(paths: readonly string[]) {
    for (const migration of paths.flatMap((path) => migrationAt(path) ?? [])) {
      if (DAY.test(migration.number) && this.rivalOf(migration)) this.repeatsDays = true;
      this.take(migration);
    }
  }

  take(migration: Migration): void {
    if (!this.holders.get(migration.slot)?.some(({ name }) => name === migration.name))
      appendTo(this.holders, migration.slot, migration);
  }

  /** Another migration that has the number of this one. */
  rivalOf({ slot, name, number }: Migration): Migration | undefined {
    const holders = this.holders.get(slot) ?? [];
    const isFree = holders.some((holder) => holder.name === name) || (this.repeatsDays && DAY.test(number));
    return isFree ? undefined : holders[0];
  }
}

/**
 * The first of the `added` paths that takes the number of another migration in `existing`. Git merges the two cleanly,
 * so nothing else notices. `existing` may hold the added paths too, and should not hold those that the change removes.
 */
export function migrationClash(added: readonly string[], existing: Iterable<string>): MigrationClash | undefined {
  const ours = added.flatMap((path) => migrationAt(path) ?? []);
  if (ours.length === 0) return undefined;
  const isAdded = new Set(added);
  const numbers = new MigrationNumbers([...existing].filter((path) => !isAdded.has(path)));
  for (const migration of ours) {
    const { path, number } = migration;
    const other = numbers.rivalOf(migration)?.path;
    if (other === undefined) continue;
    const message = `${quote(path)} has the same migration number as ${quote(other)}, so a database may skip one of them. Give it a number that is not taken.`;
    return { path, other, number, message };
  }
  return undefined;
}
