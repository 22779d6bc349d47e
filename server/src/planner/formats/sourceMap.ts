import { appendTo, lastPassing, nth } from "../../base/collections";
import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";

/** A file, and the range that it takes in its plan's text. */
export interface SourceFile extends Span {
  readonly path: string;
  readonly text: string;
}

export const shifted = <Place extends Span>(place: Place, distance: number): Place => ({
  ...place,
  start: place.start + distance,
  end: place.end + distance,
});

/**
 * The files of a plan, laid end to end in one space of offsets. Rules and scheduling see one text, and only what
 * leaves the engine is resolved to a file.
 */
export class SourceMap {
  readonly files: readonly SourceFile[];
  readonly text: string;

  /** `folder` identifies a plan over many files. There must be at least one file. */
  constructor(
    files: readonly Pick<SourceFile, "path" | "text">[],
    readonly folder?: string,
  ) {
    let start = 0;
    this.files = files.map(({ path, text }) => {
      const file = { path, text, start, end: start + text.length };
      // The line break between two files keeps the end of one apart from the start of the next.
      start = file.end + 1;
      return file;
    });
    // Unlike `join`, adding strings copies nothing until somebody reads the result.
    this.text = files.map(({ text }) => text).reduce((all, text) => `${all}\n${text}`);
  }

  fileAt(offset: number): SourceFile {
    const index = lastPassing(this.files, ({ start }) => start <= offset);
    return nth(this.files, Math.max(index, 0));
  }

  fileNamed(path: string): SourceFile | undefined {
    return this.files.find((file) => file.path === path);
  }

  /** The file in which `span` starts, and the part of it that lies there, in that file's own offsets. */
  resolve(span: Span): { file: SourceFile; span: Span } {
    const file = this.fileAt(span.start);
    return { file, span: shifted({ start: span.start, end: Math.min(span.end, file.end) }, -file.start) };
  }

  /** Each file's edits, in its own offsets. */
  editsByFile(edits: readonly Edit[]): Map<SourceFile, Edit[]> {
    const byFile = new Map<SourceFile, Edit[]>();
    for (const edit of edits) {
      const { file, span } = this.resolve(edit);
      appendTo(byFile, file, { ...edit, ...span });
    }
    return byFile;
  }
}
