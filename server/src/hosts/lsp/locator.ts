import type { Location, Position, Range, TextEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { remember } from "../../base/memo";
import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import type { Analysis, SourceFile } from "../../planner";
import { toRange, toTextEdits } from "./convert";
import { parseUri } from "./workspace/fileSystem";

export interface FileEdits {
  readonly uri: string;
  /** Null for a file that is not open. */
  readonly version: number | null;
  readonly edits: TextEdit[];
}

/**
 * Translates between the offsets of an analysis, which may run over many files, and the places of an editor. Positions
 * come from the document that was asked about. Spans may lie in any file of its plan.
 */
export class PlanLocator {
  private readonly documents = new Map<SourceFile, TextDocument>();

  constructor(
    private readonly analysis: Pick<Analysis, "sources" | "document">,
    private readonly uri: string,
    private readonly openDocument: (file: SourceFile) => TextDocument | undefined = () => undefined,
  ) {}

  offsetAt(position: Position): number {
    const file = this.analysis.document ?? this.analysis.sources.fileAt(0);
    return file.start + this.documentOf(file).offsetAt(position);
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  /** Whether the span starts in the document that was asked about. */
  isHere({ start }: Span): boolean {
    return this.analysis.sources.fileAt(start) === this.analysis.document;
  }

  /** The part of a span, such as a whole list's, that lies in the document that was asked about. */
  partHere({ start, end }: Span): Span | undefined {
    const file = this.analysis.document;
    if (!file || end < file.start || start > file.end) return undefined;
    return { start: Math.max(start, file.start), end: Math.min(end, file.end) };
  }

  locationOf(span: Span): Location {
    const { file, span: within } = this.analysis.sources.resolve(span);
    const document = this.documentOf(file);
    return { uri: document.uri, range: toRange(document, within) };
  }

  /** Within the span's own file, whichever that is. */
  rangeOf(span: Span): Range {
    return this.locationOf(span).range;
  }

  positionAt(offset: number): Position {
    return this.rangeOf({ start: offset, end: offset }).start;
  }

  /** As the editor spells it, if the file is open. */
  uriOf(file: SourceFile): string {
    return this.documentOf(file).uri;
  }

  editsByFile(edits: readonly Edit[]): FileEdits[] {
    return [...this.analysis.sources.editsByFile(edits)].map(([file, own]) => {
      const document = this.documentOf(file);
      const version = document === this.openDocument(file) ? document.version : null;
      return { uri: document.uri, version, edits: toTextEdits(document, own) };
    });
  }

  /** An open document already knows where its lines start. One that has changed since the analysis is of no use. */
  private documentOf(file: SourceFile): TextDocument {
    const open = this.openDocument(file);
    if (open?.getText() === file.text) return open;
    return remember(this.documents, file, () => {
      const uri = file === this.analysis.document ? this.uri : parseUri(this.uri).with({ path: file.path }).toString();
      return TextDocument.create(open?.uri ?? uri, "", 0, file.text);
    });
  }
}
