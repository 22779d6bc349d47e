import { type Diagnostic, Disposable, languages, type TextDocument, type Uri, window } from "vscode";
import { groupBy } from "../../../server/src/base/collections";
import type { AuditReport, FindingPlace } from "../../../server/src/protocol/audit";
import type { Audit, CurrentAudit } from "./currentAudit";
import { diagnosticOf, entryOf } from "./diagnostics";
import { locationOf, PROMPT_SCHEME, promptUri } from "./places";
import type { CheckedText, LiveChecks } from "./prompts/liveChecks";
import { wasRead } from "./relevance";
import { Underlines } from "./underlines";

interface Mark {
  readonly uri: Uri;
  readonly diagnostic: Diagnostic;
  /** In Problems, and not only underlined. */
  readonly isListed: boolean;
}

/** An open text, and whether its own check stands in for the audit, which has not seen it. */
type OpenText = CheckedText & { readonly standsIn: boolean };

function marksOfAudit({ findings, tasks }: AuditReport, texts: readonly OpenText[]): Mark[] {
  const open = new Map(texts.map((text) => [text.document.uri.toString(), text]));
  const promptFiles = new Map(tasks.map(({ key, promptFile }) => [key, promptFile]));
  const standsIn = (uri: Uri) => open.get(uri.toString())?.standsIn === true;
  function isSuperseded(place: FindingPlace): boolean {
    const { uri } = locationOf(place);
    if (uri.scheme !== PROMPT_SCHEME && standsIn(uri)) return true;
    const holdsIt = (task: string) => place.inPrompt !== undefined && promptFiles.get(task) === place.file;
    return place.taskKeys.some((task) => holdsIt(task) && standsIn(promptUri(task)));
  }
  return findings.flatMap((finding) => {
    const [first, ...others] = (finding.places ?? [finding]).filter((place) => !isSuperseded(place)).map(locationOf);
    if (!first) return [];
    const underlined = others
      .filter(({ uri }) => !open.has(uri.toString()))
      .map(({ uri, range }) => ({ uri, diagnostic: diagnosticOf(range, finding), isListed: false }));
    return [{ uri: first.uri, diagnostic: entryOf(finding, first, others), isListed: true }, ...underlined];
  });
}

function marksOfText({ document: { uri }, problems, standsIn }: OpenText, audited: readonly Mark[]): Mark[] {
  const here = audited.filter((mark) => mark.uri.toString() === uri.toString());
  return problems.flatMap(({ diagnostic, isElsewhere }) => {
    const { code, range, message } = diagnostic;
    if (here.some((mark) => mark.diagnostic.code === code && mark.diagnostic.range.isEqual(range))) return [];
    const isListedElsewhere = isElsewhere && audited.some((mark) => mark.diagnostic.message.startsWith(message));
    return { uri, diagnostic, isListed: standsIn && !isListedElsewhere };
  });
}

const hasSeen = (audit: Audit | undefined, { uri }: TextDocument): boolean =>
  uri.scheme === PROMPT_SCHEME || (audit !== undefined && wasRead(audit.inputs, uri));

/**
 * Problems lists each finding of the current audit once, whatever is open, and its other places are only underlined.
 * In a text that the audit has not seen, such as a draft or a prompt with edits, the check of that text stands in.
 */
export function registerProblems(
  current: CurrentAudit,
  checks: LiveChecks,
  hasEdits: (document: TextDocument) => boolean,
): Disposable {
  const collection = languages.createDiagnosticCollection("orchplan-saved-tasks");
  const underlines = new Underlines();
  let underlined = new Map<string, Mark[]>();

  function underline(): void {
    for (const editor of window.visibleTextEditors) {
      const marks = underlined.get(editor.document.uri.toString()) ?? [];
      underlines.draw(
        editor,
        marks.map(({ diagnostic }) => diagnostic),
      );
    }
  }

  function update(): void {
    const { audit } = current;
    const texts = checks.texts.map((text) => ({
      ...text,
      standsIn: hasEdits(text.document) || !hasSeen(audit, text.document),
    }));
    const audited = audit ? marksOfAudit(audit.report, texts) : [];
    const marks = [...audited, ...texts.flatMap((text) => marksOfText(text, audited))];
    collection.clear();
    collection.set(marks.filter(({ isListed }) => isListed).map(({ uri, diagnostic }) => [uri, [diagnostic]]));
    underlined = groupBy(
      marks.filter(({ isListed }) => !isListed),
      ({ uri }) => uri.toString(),
    );
    underline();
  }

  return Disposable.from(
    collection,
    underlines,
    current.onDidChange(update),
    checks.onDidChange(update),
    window.onDidChangeVisibleTextEditors(underline),
  );
}
