import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { remember } from "../../base/memo";

/**
 * Says where a relative or absolute path leads once links are followed, as a path from `root`, or nothing if that is
 * outside it. The end of the path need not exist. Answers are cached for the life of the returned function.
 */
export function realPathsIn(root: string): (path: string) => string | undefined {
  const known = new Map<string, { path: string; exists: boolean }>();
  const follow = (path: string): { path: string; exists: boolean } =>
    remember(known, path, () => {
      if (dirname(path) === path) return { path, exists: true };
      const parent = follow(dirname(path));
      const child = join(parent.path, basename(path));
      const exists = parent.exists && existsSync(child);
      return { path: exists ? realpathSync(child) : child, exists };
    });

  return (path) => {
    const fromRoot = relative(follow(resolve(root)).path, follow(resolve(root, path)).path);
    const segments = fromRoot.split(sep);
    return segments[0] === ".." || isAbsolute(fromRoot) ? undefined : segments.join("/") || ".";
  };
}
