/** What the words around a path say that a task does with it. */
export type PathUse =
  /** Nothing suggests that the task only reads it. */
  | "edited"
  /** It may be read or edited, so it is locked and never reported. */
  | "doubtful"
  /** It is read, provided that the task names something else to edit. */
  | "source"
  /** It is clearly just read, imitated or run. */
  | "read";

/** A path with the text of its line on both sides. */
export interface PathInSentence {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** `_` stands for the space in a phrase. The result has no space, so it can be a word of another. */
const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", "\\s")})`;
const directlyBefore = (cue: string): RegExp =>
  new RegExp(`(?<![\\w-])${cue}:?(?: (?:the|an?|existing|current|its))*[ \`[*@]*$`, "i");

const EDITS = anyOf(`add create update write implement extend modify edit fix remove delete replace refactor rename move
  change document define register wire configure append rewrite migrate generate record normali[sz]e adjust correct
  improve tighten clean capture`);
const RUNS = anyOf("run re-?run execute smoke-test");
const LOOKS = anyOf(`${RUNS} verify validate review confirm check double-check audit inspect read analy[sz]e examine
  study investigate search grep scan manually measure`);
const IMITATES = anyOf(`per see as_in like unlike according_to based_on follow(?:s|ing)? mirror(?:s|ing)? similar_to
  same_as consistent_with modell?ed_(?:on|after) refer_to cf\\.?`);

const EDIT_VERB = new RegExp(`\\b${EDITS}\\b`, "i");
const EDIT_VERB_BEFORE = new RegExp(`\\b${EDITS}\\b(?: \\w+){0,3}[ \`]*[\\w./-]*$`, "i");
const EDITS_FIRST = new RegExp(`^[\\W_]*${EDITS}(?: the)? [\`*]*$`, "i");
const EDITS_LATER = new RegExp(`(?:\\b(?:and|then|or)|[,;:&—]) ${EDITS}\\b`, "i");
const LOOKS_FIRST = new RegExp(`^[\\W_]*${LOOKS}\\b(?!(?: and | ?[&/] ?)${EDITS}\\b)`, "i");
const RUNS_FIRST = new RegExp(`^[\\W_]*${RUNS}\\b`, "i");
const KEEPS_FIRST = /^[\W_]*(leave|keep|preserve|retain)\b(?!.*\b(in|to|into) [`*]*$)/i;
const REWRITING_TOOL = /\b(format(ter|ting)?|prettier|black|gofmt|codemod|codegen|generator)\b/i;
const WRITES_PROSE_FIRST = /^[\W_]*(document|record|capture|append)\b/i;

/** "Update the following: a.ts" cites nothing. */
const ANNOUNCES_LIST = directlyBefore(anyOf(`(?:the|${EDITS})_following`));
const READ_BEFORE = directlyBefore(
  anyOf(`${IMITATES} ${IMITATES}(?:_[\\w-]+){0,3}_(?:patterns?|examples?|conventions?|style)_(?:in|of|at|from)
  as_\\w+ed_(?:in|at|by) reads? reading runs? running (?:do_not|don't|without|never)_\\w+ pytest python3? node bash npx jest vitest`),
);
const READ_AFTER =
  /^[`\])]*\s*(?:as (?:an? |the )?(?:reference|model|template|example)|[を을를의]? ?(?:참고|참조|기반|기준|실행|参照|参考|実行))/i;
const SOURCE_BEFORE = directlyBefore(
  anyOf(`using uses? against match(?:es|ing)? loads? loading imports? importing calls? calling refs? references?
  referencing reus(?:e|es|ing) tests?_(?:for|of) covering not never instead_of
  (?:us(?:e|es|ing)|reus(?:e|es|ing)|same|existing|match(?:es|ing)?_the)(?:_[\\w-]+){0,3}_(?:patterns?|examples?|conventions?)_(?:in|of|at|from)
  (?:defined|described|documented|specified|listed|found)_(?:in|at)`),
);
const SOURCE_AFTER = /^[`\])]*\s*patterns?\b/i;
const DOUBT_BEFORE = directlyBefore(
  anyOf("as via by e\\.g\\.,? (?:shown|used|done|already)_(?:in|at) (?:patterns?|examples?|conventions?)_(?:of|at)"),
);
const FROM = directlyBefore("from");
const TAKES_OUT = /\b(remove|delete|drop|move|extract|strip|export|re-export|split|migrate)\b/i;
/** In "import it from a.ts", a.ts is the file that gets the import. */
const TAKES_A_COPY =
  /\b(import|read|load|cop(?:y|ie)|deriv|reus|us|generat)(?:e?[sd]?|ing)\b(?! (?:it|them)\b)[^,;]*$/i;
const POINTS_AT = /(?:\b(?:in|to|into|at)|(?:files?|path|파일|文件)\**[:：]\**)[ `*@]*$/i;
const TEST_FILE = /(^|\/)(__)?(tests?|e2e)(__)?\/|[._-](test|spec)\.\w+$/i;
/** The documents that a task list is made from. Tasks cite them all the time. */
const DESIGN_DOCUMENT =
  /(^|\/)(spec|plan|research|data-model|quickstart|tasks|design|requirements|constitution|prd)\.(md|txt)$|^(specs\/.*\/)?contracts\/[^/]*\.(md|ya?ml|json)$/i;
/** How much of the text before a path can hold a word that governs it. */
const NEAR = 80;

/** Whether a line starts by telling the reader to look at something or to run it. */
export const isCheck = (line: string): boolean => LOOKS_FIRST.test(line);

/** Whether the text before a path ends with "in", "to", "File:" or the like. */
export const pointsAtPath = (before: string): boolean => POINTS_AT.test(before.slice(-NEAR));

/** Whether all that stands before a path is a verb such as "Update". */
export const opensWithEdit = (before: string): boolean => EDITS_FIRST.test(before);

export function useOf(sentence: PathInSentence, inCheck: boolean): PathUse {
  const use = useByNearestWords(sentence);
  if (use === "read") return EDITS_LATER.test(sentence.after.replace(/^`/, "").slice(0, 12)) ? "doubtful" : use;
  if (use === "edited" && KEEPS_FIRST.test(sentence.before)) return "doubtful";
  if (inCheck) return useInCheck(sentence, use);
  return DESIGN_DOCUMENT.test(sentence.path) ? useOfDesignDocument(sentence, use) : use;
}

function useByNearestWords({ path, before, after }: PathInSentence): PathUse {
  const near = before.slice(-NEAR);
  if (ANNOUNCES_LIST.test(near)) return "edited";
  if (READ_BEFORE.test(near) || READ_AFTER.test(after)) return "read";
  if (SOURCE_BEFORE.test(near) || SOURCE_AFTER.test(after)) return "source";
  if (FROM.test(near)) return TAKES_OUT.test(before) ? "edited" : TAKES_A_COPY.test(near) ? "source" : "doubtful";
  // In "Test that the total is shown in tests/a.py", the words before the path belong to what is tested.
  const isHomeOfTest = TEST_FILE.test(path) && /\btests?\b/i.test(before) && pointsAtPath(before);
  return DOUBT_BEFORE.test(near) && !isHomeOfTest ? "doubtful" : "edited";
}

function useInCheck({ path, before, after }: PathInSentence, use: PathUse): PathUse {
  const isDocument = DESIGN_DOCUMENT.test(path);
  if (use === "source") return isDocument || !EDITS_LATER.test(after) ? "read" : "doubtful";
  if (isDocument) return use === "edited" && EDIT_VERB.test(before) ? "doubtful" : "read";
  // "Verify the total in tests/a.py" may well mean writing that test.
  const mayWrite = REWRITING_TOOL.test(before) || (pointsAtPath(before) && !RUNS_FIRST.test(before));
  return mayWrite || EDIT_VERB.test(before) || EDITS_LATER.test(after) ? "doubtful" : "read";
}

function useOfDesignDocument({ before }: PathInSentence, use: PathUse): PathUse {
  if (use !== "edited") return "read";
  if (EDIT_VERB_BEFORE.test(before.slice(-NEAR))) return "edited";
  if (!pointsAtPath(before)) return "read";
  return WRITES_PROSE_FIRST.test(before) ? "edited" : "doubtful";
}
