import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "../../base/memo";

const PREFIX = "orchplan-trial-";
const ABANDONED_AFTER_MS = 3_600_000;

/** A killed process cannot remove its folder, so the next one does. */
const removeAbandoned = once((): void => {
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    try {
      if (Date.now() - statSync(folder).mtimeMs > ABANDONED_AFTER_MS) rmSync(folder, { recursive: true });
    } catch {
      // It is another user's, or another process has just removed it.
    }
  }
});

/** A temporary place for the indexes, trees and commits of trial merges, so that looking adds nothing to a repository. */
export class ScratchObjects {
  private folder: string | undefined;
  private indexes = 0;

  private constructor(private readonly commonFolder: string) {}

  static async during<Result>(
    commonFolder: string,
    use: (scratch: ScratchObjects) => Promise<Result>,
  ): Promise<Result> {
    const scratch = new ScratchObjects(commonFolder);
    try {
      return await use(scratch);
    } finally {
      if (scratch.folder) rmSync(scratch.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** With these variables git reads the repository's objects, and writes new ones here. */
  get env(): NodeJS.ProcessEnv {
    const [name, email] = ["OrchPlan", "orchplan@example.invalid"];
    return {
      GIT_OBJECT_DIRECTORY: join(this.open(), "objects"),
      ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email },
    };
  }

  newIndexPath(): string {
    return join(this.open(), `index-${this.indexes++}`);
  }

  private open(): string {
    if (this.folder) return this.folder;
    removeAbandoned();
    this.folder = mkdtempSync(join(tmpdir(), PREFIX));
    mkdirSync(join(this.folder, "objects", "info"), { recursive: true });
    writeFileSync(join(this.folder, "objects", "info", "alternates"), `${join(this.commonFolder, "objects")}\n`);
    return this.folder;
  }
}
