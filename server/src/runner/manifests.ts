// The files in which package managers keep what a project depends on.
import { posix } from "node:path";

/** The names of manifests, and of the lockfiles that are made from them. */
const ECOSYSTEMS = [
  [
    String.raw`package\.json|pnpm-workspace\.yaml|deno\.jsonc?`,
    String.raw`package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|deno\.lock`,
  ],
  [
    String.raw`pyproject\.toml|Pipfile|setup\.(py|cfg)|requirements[\w.-]*\.(txt|in)|environment\.ya?ml|pixi\.toml`,
    String.raw`(uv|poetry|pdm|pixi|Pipfile)\.lock|pylock\.toml`,
  ],
  [String.raw`Cargo\.toml`, String.raw`Cargo\.lock`],
  [String.raw`go\.(mod|work)`, String.raw`go\.(work\.)?sum`],
  [String.raw`Gemfile|.+\.gemspec`, String.raw`Gemfile\.lock`],
  [String.raw`composer\.json`, String.raw`composer\.lock`],
  [String.raw`pom\.xml|(build|settings)\.gradle(\.kts)?|libs\.versions\.toml|build\.sbt`, String.raw`gradle\.lockfile`],
  [String.raw`.+\.[cf]sproj|Directory\.Packages\.props`, String.raw`packages\.lock\.json`],
  [String.raw`pubspec\.yaml`, String.raw`pubspec\.lock`],
  [String.raw`mix\.exs`, String.raw`mix\.lock`],
  [String.raw`Package\.swift`, String.raw`Package\.resolved`],
  [String.raw`Podfile`, String.raw`Podfile\.lock`],
  [String.raw`flake\.nix`, String.raw`flake\.lock`],
] as const;

const named = (...names: string[]): RegExp => new RegExp(`^(${names.join("|")})$`);
const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const MANIFEST = named(...ECOSYSTEMS.map(([manifests]) => manifests));
const LOCKFILE = named(...ECOSYSTEMS.map(([, lockfiles]) => lockfiles));
const PAIRS = ECOSYSTEMS.map(([manifests, lockfiles]) => [named(manifests), named(lockfiles)] as const);

export const isManifest = (path: string): boolean => MANIFEST.test(nameOf(path));

export const isLockfile = (path: string): boolean => LOCKFILE.test(nameOf(path));

/** A lockfile lies beside its manifest or, in a workspace, in a folder above it. */
export function isLockfileOf(lockfile: string, manifest: string): boolean {
  const isPair = PAIRS.some(
    ([manifests, lockfiles]) => manifests.test(nameOf(manifest)) && lockfiles.test(nameOf(lockfile)),
  );
  const folder = posix.dirname(lockfile);
  return isPair && (folder === "." || manifest.startsWith(`${folder}/`));
}
