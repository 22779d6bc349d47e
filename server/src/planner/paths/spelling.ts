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
const PLACE_IN_FILE = /(?<=[^/:#])(?<!^[a-z])(?:[:：]|#(?=\w)(?![^/]*\/)).*$/i;
/** A file's name ends with its extension. What follows is a line, a symbol or a remark. */
const AFTER_FILE = new RegExp(
  String.raw`(?<=[^./]\.(?:${KNOWN_EXTENSIONS}))(?:[(+&@>=,']|\?(?:\w+=|$)|[_*]+$|\[\d+[-:]\d+\]|[^ -~\p{sc=Latin}\p{M}]).*$`,
  "iu",
);

export const hasKnownExtension = (path: string): boolean => KNOWN_EXTENSION.test(path);

export const isWellKnownFile = (path: string): boolean => WELL_KNOWN_FILE.test(path);

export const isSpeltLikeFile = (path: string): boolean => hasKnownExtension(path) || isWellKnownFile(path);

/** Whether a path starts with a folder that most projects have, such as `src/`. */
export const startsAtUsualRoot = (path: string): boolean => USUAL_ROOT.test(path);

/** Projects have a file of this name at the root, whatever others they have deeper down. */
export const isUsualRootFile = (name: string): boolean => ROOT_FILE.test(name);

/** Whether a word is taken for a path where one is expected. In a sentence, "read/write" would be none. */
export const isPathLike = (word: string): boolean =>
  isSpeltLikeFile(word) || (/[/\\]/.test(word) && /[\p{L}*]/u.test(word) && !/^and\/or$/i.test(word));

export const endsPath = (word: string): boolean => isSpeltLikeFile(word) || /[/*]$|\w\.[a-z]\w*$/.test(word);

/** Words may be one path, such as `docs/My Notes/a b.md`, if none before the last ends a path and none starts another. */
export const mayBeOnePath = (words: readonly string[]): boolean =>
  !words.slice(0, -1).some(endsPath) &&
  words.slice(1).every((word) => /^[\p{L}\p{N}]/u.test(word) && !startsAtUsualRoot(word));

/** Takes off emphasis, angle brackets and a sentence's punctuation. */
export function withoutPunctuation(word: string): string {
  const bare = word.replace(/(?<=[^.])[.。:：!]$/, "");
  const inner = /^(\*\*|__|~~|[*_])([^*/][^*]*?)[.:]?\1$/.exec(bare)?.[2] ?? /^[<(]([^<>()]+)[>)]$/.exec(bare)?.[1];
  if (inner !== undefined) return isPathLike(withoutPlace(inner)) || /^[A-Z]+$/.test(inner) ? inner : bare;
  // Emphasis may span several words.
  return bare.replace(/^(\*\*|~~)(?=\w)|(?<=\w)[.:]?(\*\*|~~)$/g, "");
}

/** Takes off a line range, an anchor, a symbol or a remark that follows the path with no space. */
export const withoutPlace = (word: string): string => word.replace(PLACE_IN_FILE, "").replace(AFTER_FILE, "");

/** Without markdown's escapes, as in `lib/a\_b.py`, unless its backslashes are Windows' slashes. */
export function unescaped(path: string): string {
  const isFromWindows = !path.includes("/") && /\\([\p{L}\p{N}.]|\*\*|__)/u.test(path);
  return isFromWindows ? path : path.replace(/\\(?=[_*[\]])/g, "");
}
