// The files that decide what runs, and with whose secrets. They count at any depth, as a project may lie in a subfolder.

const FOLDERS = String.raw`\.(?:github/(?:workflows|actions)|(?:gitea|forgejo)/workflows|gitlab/ci|circleci|buildkite|woodpecker|husky|githooks|git-hooks|claude|codex|gemini)`;

const FILES = [
  String.raw`\.orchplan\.json|\.worktreeinclude|\.mcp\.json`,
  String.raw`(?:\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.?appveyor|azure-pipelines|bitbucket-pipelines)\.ya?ml|jenkinsfile`,
  String.raw`(?:\.pre-commit-config|\.?lefthook(?:-local)?)\.(?:ya?ml|toml|json)`,
].join("|");

const CONTROLS_TOOLS = new RegExp(`(?:^|/)(?:${FOLDERS}(?:/|$)|(?:${FILES})$)`);
const ENVIRONMENT = /(?:^|\/)(?:\.env(?:rc|[.*_-][^/]*)?|[^/]*\.env|\.dev\.vars)$/;
/** These only show which variables there are, or are source code. */
const HOLDS_NO_SECRET = /(?:^|[/._-])(?:example|sample|template|tmpl|tpl|dist|schema)(?:[._-][^/]*)?$|\.[cm]?[jt]s$/;

/** It also takes a pattern that spells such a file out, as `.github/workflows/*.yml` does. */
export const isProtectedByDefault = (foldedPath: string): boolean =>
  CONTROLS_TOOLS.test(foldedPath) || (ENVIRONMENT.test(foldedPath) && !HOLDS_NO_SECRET.test(foldedPath));

/** A scope of `.github/**` means the workflows too. */
export const isHomeOfProtectedFiles = (foldedFolder: string): boolean =>
  /(?:^|\/)\.(?:github|gitlab|gitea|forgejo)$/.test(foldedFolder);
