// Which manifests each package manager's lockfile follows. Names are in lower case.

const NODE = ["package.json", "pnpm-workspace.yaml"];
const PYTHON = ["pyproject.toml"];
const GO = ["go.mod", "go.work"];

const MANIFESTS_BY_LOCKFILE = new Map<string, readonly string[]>([
  ["package-lock.json", NODE],
  ["npm-shrinkwrap.json", NODE],
  ["yarn.lock", NODE],
  ["pnpm-lock.yaml", NODE],
  ["bun.lock", NODE],
  ["bun.lockb", NODE],
  ["deno.lock", ["deno.json", "deno.jsonc", "package.json"]],
  ["uv.lock", PYTHON],
  ["poetry.lock", PYTHON],
  ["pdm.lock", PYTHON],
  ["pylock.toml", PYTHON],
  ["pixi.lock", ["pixi.toml", ...PYTHON]],
  ["pipfile.lock", ["pipfile"]],
  ["conda-lock.yml", ["environment.yml"]],
  ["cargo.lock", ["cargo.toml"]],
  ["go.sum", GO],
  ["go.work.sum", GO],
  ["gemfile.lock", ["gemfile", "*.gemspec"]],
  ["composer.lock", ["composer.json"]],
  ["mix.lock", ["mix.exs"]],
  ["pubspec.lock", ["pubspec.yaml"]],
  ["podfile.lock", ["podfile"]],
  ["package.resolved", ["package.swift"]],
  ["packages.lock.json", ["*.csproj", "*.fsproj", "directory.packages.props"]],
  ["gradle.lockfile", ["build.gradle", "build.gradle.kts", "libs.versions.toml"]],
  ["module.bazel.lock", ["module.bazel"]],
  ["flake.lock", ["flake.nix"]],
  ["chart.lock", ["chart.yaml"]],
  ["stack.yaml.lock", ["stack.yaml"]],
  [".terraform.lock.hcl", ["*.tf"]],
]);

const MANIFEST_NAMES = new Set([...MANIFESTS_BY_LOCKFILE.values()].flat());
const UNLOCKED_MANIFEST =
  /^(requirements[\w.-]*\.(txt|in)|setup\.(py|cfg)|pom\.xml|settings\.gradle(\.kts)?|build\.sbt|environment\.yaml)$/;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

/** The names of the manifests that a lockfile follows, of which some start with `*`. None for any other file. */
export const manifestNamesOf = (path: string): readonly string[] => MANIFESTS_BY_LOCKFILE.get(nameOf(path)) ?? [];

export const isLockfile = (path: string): boolean => MANIFESTS_BY_LOCKFILE.has(nameOf(path));

export function isManifest(path: string): boolean {
  const name = nameOf(path);
  return (
    MANIFEST_NAMES.has(name) ||
    MANIFEST_NAMES.has(`*${name.slice(name.lastIndexOf("."))}`) ||
    UNLOCKED_MANIFEST.test(name)
  );
}

/** A workspace keeps one lockfile above the manifests of all its packages. */
export function followsManifest(lockfile: string, manifest: string): boolean {
  const folder = lockfile.slice(0, lockfile.lastIndexOf("/") + 1).toLowerCase();
  const isAbove = /^(\.\.\/)+$/.test(folder) || manifest.toLowerCase().startsWith(folder);
  const name = nameOf(manifest);
  const isNamed = (each: string): boolean => (each.startsWith("*") ? name.endsWith(each.slice(1)) : name === each);
  return isAbove && manifestNamesOf(lockfile).some(isNamed);
}
