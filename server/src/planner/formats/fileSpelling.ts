/** The extensions that make a word a file's name wherever it stands, as the source of a regular expression. */
export const KNOWN_EXTENSIONS =
  `astro bat c cc cfg cjs cmake conf cpp cs csproj css csv dart el erb ex exs go gradle graphql h
  hpp html ini ipynb java js json jsonc jsonl jsx kt kts less lock lua md mdc mdx mjs mts php plist png prisma properties
  proto ps1 py razor rb rs rst scala scss sh sln sol sql svelte svg swift tf toml ts tsx txt vue xaml xml yaml yml zig`
    .split(/\s+/)
    .join("|");

const KNOWN_EXTENSION = new RegExp(`[^./]\\.(?:${KNOWN_EXTENSIONS})$`, "i");
const WELL_KNOWN_FILE =
  /(^|\/)(Makefile|Dockerfile|Gemfile|Justfile|go\.(mod|sum)|\.(env(\.\w+)*|\w*(ignore|rc)|editorconfig|gitattributes))$/;
const USUAL_ROOT = /^(\.?\/)?(src|lib|apps?|tests?|docs|packages|scripts|internal|cmd|pkg|\.github)\//;
const ROOT_FILE =
  /^(\..*|[A-Z_]+\.md|package\.json|tsconfig\.json|Cargo\.toml|pyproject\.toml|CMakeLists\.txt|build\.gradle.*|\w+file)$/;

export const hasKnownExtension = (path: string): boolean => KNOWN_EXTENSION.test(path);

export const isWellKnownFile = (path: string): boolean => WELL_KNOWN_FILE.test(path);

export const isSpeltLikeFile = (path: string): boolean => hasKnownExtension(path) || isWellKnownFile(path);

/** Whether a path starts with a folder that most projects have, such as `src/`. */
export const startsAtUsualRoot = (path: string): boolean => USUAL_ROOT.test(path);

/** Projects have a file of this name at the root, whatever others they have deeper down. */
export const isUsualRootFile = (name: string): boolean => ROOT_FILE.test(name);
