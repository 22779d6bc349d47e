import { clauseBefore, isNegated, type Sentence } from "./prose";
import { type Need, needIn, type Reference, type Voice } from "./reference";

/** A link's opening and target, a quoted path with spaces, or a run of characters that may be a path. */
const TOKEN =
  /((?<!\[[$@][\w:.-]+)\]\(<?)([^)>#\n]+)|(?<=[`"'])(?:~|[A-Z]:)?[\\/][^`"'\n]*\.\w{1,5}(?=[`"'])|(?:\b[A-Z]:)?[^\s`"'()[\],;:=|!?“”‘’\u3000-\u303f\uff00-\uffef]+(?::\/\/\S+)?/g;
const KNOWN_ENDING = /\.(md|mdx|txt|json|jsonl|ya?ml|toml|csv|tsv|sh|py|mjs|cjs|sql|xlsx|pdf|ps1|rb)$/;
const PLACEHOLDER =
  /[<>{}*$%…#@\p{Script=Han}]|\.\.\.|YYYY|\bXX|NNN|:\/\/|(^|\/)(path\/to|foo|your[-_]|my[-_]|some[-_]|example)|^\w[\w-]*\.(com|org|io|dev|net|ai|app|co)\//u;
const OWN_FOLDER = /^(\$\{?(CLAUDE_)?SKILL_(DIR|ROOT)\}?|\{baseDir\}|<(skill[-_ ](dir|root)|path-to-skill)>)\//i;
const VARIABLE_HOME = /^\$\{?(HOME|CODEX_HOME)\}?\//;

const READS =
  /\b(read(s|ing)?|re-read|open|load(s|ing)?|follow(s|ing)?|consult|see|refer to|parse|check(?! (if|whether|that|for))|compare|review|inspect|summari[sz]e|analy[sz]e|run(s|ning)?|execute|source|us(e|ing)|according to|based on|against|(details are|described|defined|listed|documented) (in|at|from))\b/gi;
const WRITES =
  /\b(writ(e|es|ing|ten)|sav(e|es|ed|ing)|creat(e|es|ed|ing)|append(s|ing)?|updat(e|es|ing)|generat(e|es|ed|ing)|outputs?|produces?|store|record|export|overwrite|maintain|add|put|emit|delete|remove|touch|mkdir|tee|into|to)\b|>|\s(-o|--out\w*)\b/gi;
const INTERPRETER =
  /(^|[`&;|(]\s*|\brun\s+)\s*(\$ )?((uv|poetry) run )?(python[\d.]*|bash|sh|node|ruby|tsx|pwsh|cat|source|uv run)\s+(-\w+\s+)*["']?$/i;
const SHELL_FENCE = /^(|sh|bash|shell|zsh|console|powershell)$/;
/** After this, a relative path may start anywhere. */
const CHANGES_FOLDER = /\bcd \S|\b(change|switch|go) (in)?to .{0,20}\b(directory|folder)\b|\bclone\b/i;
const TOLERATED = /\b(if|when|unless)\b.{0,60}(missing|absent|exist|not (found|present|there)|no such)/i;

const lastIndexOf = (pattern: RegExp, text: string): number => {
  const match = [...text.matchAll(pattern)].at(-1);
  return match ? match.index + match[0].length : -1;
};

function pathIn(token: string): string | undefined {
  const own = token
    .replace(/^@|^\*+/, "")
    .replace(OWN_FOLDER, "./")
    .replace(/[.*]+$/, "");
  if (
    PLACEHOLDER.test(
      own.replace(VARIABLE_HOME, "").replace(/^(\/|~\/).*/s, (path) => path.replace(/\p{Script=Han}/gu, "")),
    )
  )
    return undefined;
  const nested = /[\\/]/.test(own) && /[^\\/]\.[a-z]\w{0,5}$|\w\/$|^(~|\.{1,2}|\/(home|Users)\/[^/]+)\/\w/i.test(own);
  return nested || (KNOWN_ENDING.test(own) && /^\w/.test(own)) ? own : undefined;
}

/** What the words just before a path say is done with it. */
function useOf(sentence: Sentence, index: number, path: string, link: boolean): "read" | "written" | undefined {
  const before = sentence.text.slice(Math.max(0, index - 200), index);
  if (INTERPRETER.test(before)) return "read";
  if (sentence.fence !== undefined)
    return /^\s*(\$ )?["']?$/.test(before) && sentence.fence !== ""
      ? "read"
      : /(>|-o|--out\w*)\s*["']?$/.test(before)
        ? "written"
        : undefined;
  // An item that is a path carries on the line that introduces its list, unless it describes that path.
  const described = /^\S+ (is|are)\b/.test(sentence.text.slice(index));
  const clause =
    (/^\s*([-*+]|\d+[.)])\W*$/.test(before) && !described ? sentence.lead : "") + clauseBefore(sentence.text, index);
  const [read, written] = [lastIndexOf(READS, clause), lastIndexOf(WRITES, clause)];
  if (written > read) return link ? undefined : "written";
  // "Read the notes and check whether x.md is stale" does not read x.md.
  const between =
    clause
      .slice(read)
      .replace(/\S*[./]\S*|\b(and|the|this|file|script|template|helper|bundled|contents? of)\b/gi, " ")
      .match(/\p{L}+/gu) ?? [];
  // "Use" takes any object, and a name without a folder may be qualified by the words before it.
  const loose = /\bus(e|ing)$/i.test(clause.slice(0, read)) || !/[\\/]/.test(path);
  const located = between.length <= (loose ? 2 : 4) && /^(in|at|from)$/i.test(between.at(-1) ?? "");
  return link || (read >= 0 && (between.length <= (loose ? 0 : 3) || located)) ? "read" : undefined;
}

/** The files that a text names. Only one that it must read, and does not write anywhere, is `required`. */
export function pathMentions(sentences: readonly Sentence[], voice: Voice): Reference[] {
  const written = new Set<string>();
  const movedAt = voice.prompt ? sentences.findIndex(({ text }) => CHANGES_FOLDER.test(text)) : -1;
  const mentions: (Reference & { path: string })[] = [];
  sentences.forEach((sentence, position) => {
    if (!/[./]\w/.test(sentence.text) || !SHELL_FENCE.test(sentence.fence ?? "")) return;
    for (const match of sentence.text.matchAll(TOKEN)) {
      if (!/[./]/.test(match[0])) continue;
      const { 1: link = "", 2: target } = match;
      const token = target?.replace(/\s+".*/, "").replaceAll("%20", " ") ?? match[0];
      const path = /[./]/.test(token) ? pathIn(token) : undefined;
      const index = match.index + link.length;
      if (
        path === undefined ||
        /\[[$@][\w:.-]+\]\(<?$/.test(sentence.text.slice(0, index)) ||
        isNegated(sentence, index)
      )
        continue;
      const use = useOf(sentence, index, path, link !== "");
      if (use === "written") written.add(path);
      // A task keeps its own memory, and has none before its first run.
      const tolerated =
        /(^|[\\/])memory\.md$/.test(path) ||
        TOLERATED.test(sentences[position + 1]?.text ?? "") ||
        /\b(create|creating) it\b|\btest -\w/.test(sentence.text);
      const astray = movedAt >= 0 && position >= movedAt && !/^([~/$]|[A-Z]:)/.test(path);
      const need: Need =
        use !== "read" ? "passing" : tolerated || astray ? "conditional" : needIn(sentence, index, voice);
      const start = sentence.start + index;
      mentions.push({ form: "path", start, end: start + token.replace(/[.*]+$/, "").length, path, need });
    }
  });
  return mentions.map((mention) => (written.has(mention.path) ? { ...mention, need: "passing" } : mention));
}
