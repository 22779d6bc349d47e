import { quote } from "../../base/text/words";
import { addDirective } from "../formats/directiveEdit";
import type { Fix } from "../rules/rule";
import type { Plan } from "../schedule/plan";
import type { ScopeEntry } from "../schedule/task";

/** Manifests, lockfiles, barrels and change logs: tasks add a line each to these, and such edits seldom meet. */
const LIST_LIKE_FILE = new RegExp(
  `(^|/)(${[
    String.raw`(package|deno|jsr|composer|tsconfig)\.jsonc?|(cargo|pyproject)\.toml|go\.(mod|sum)|pom\.xml|gemfile`,
    String.raw`requirements[\w-]*\.txt|build\.gradle(\.kts)?|pubspec\.yaml|[\w.-]+\.csproj`,
    String.raw`[\w.-]+[.-]lock(\.json|\.yaml)?`,
    String.raw`index\.[cm]?[jt]s|__init__\.py|(mod|lib)\.rs`,
    String.raw`(changelog|readme)\.md|\.gitignore`,
  ].join("|")})$`,
  "i",
);

/** The advice to make an entry a shared file, if it is of a kind that merges well. */
export function sharingOf({ list }: Plan, { path, shared }: ScopeEntry): { sentence: string; fix?: Fix } | undefined {
  if (shared || !LIST_LIKE_FILE.test(path)) return undefined;
  const sentence = `Make ${quote(path)} a shared file, which every task may edit`;
  if (!list.syntax) return { sentence: `${sentence}, under "shared" in .orchplan.json` };
  const edits = addDirective(list.syntax, `shared: [\`${path}\`]`);
  return { sentence, fix: { title: `Share ${quote(path)}`, edits } };
}
