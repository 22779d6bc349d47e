// The set-up and the check that a project's manifest suggests. They are only offered, and never run unasked.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readGitFile } from "./repository";

export interface SuggestedCommands {
  readonly setup?: string;
  readonly check?: string;
}

/** The first whose file is there counts. */
const NODE_MANAGERS = [
  ["pnpm-lock.yaml", "pnpm install --frozen-lockfile", "pnpm test"],
  ["yarn.lock", "yarn install", "yarn test"],
  ["bun.lock", "bun install", "bun run test"],
  ["bun.lockb", "bun install", "bun run test"],
  ["package-lock.json", "npm ci", "npm test"],
  ["package.json", "npm install", "npm test"],
] as const;

const OTHER_MANAGERS = [
  ["uv.lock", "uv sync", "uv run pytest"],
  ["poetry.lock", "poetry install", "poetry run pytest"],
  ["pyproject.toml", undefined, "pytest"],
  ["Cargo.toml", undefined, "cargo test"],
  ["go.mod", undefined, "go test ./..."],
  ["Gemfile", "bundle install", "bundle exec rake"],
  ["composer.json", "composer install", "vendor/bin/phpunit"],
  ["mix.exs", "mix deps.get", "mix test"],
  ["gradlew", undefined, "./gradlew test"],
  ["pom.xml", undefined, "mvn test"],
] as const;

export function suggestedCommands(projectRoot: string): SuggestedCommands {
  const isThere = ([file]: readonly [string, ...unknown[]]): boolean => existsSync(join(projectRoot, file));
  const manifest = readGitFile(projectRoot, "package.json");
  const [, setup, check] = (manifest === undefined ? OTHER_MANAGERS.find(isThere) : NODE_MANAGERS.find(isThere)) ?? [];
  const hasTests = manifest === undefined || /"test"\s*:\s*"(?!echo \\"Error: no test)/.test(manifest);
  const make = /^(test|check):/m.exec(readGitFile(projectRoot, "Makefile") ?? "");
  return { setup, check: (hasTests ? check : undefined) ?? (make ? `make ${make[1]}` : undefined) };
}
