import { recently } from "../../base/memo";
import type { ProjectPaths } from "./projectFiles";

interface Question {
  readonly method: keyof ProjectPaths;
  readonly path: string;
  readonly answer: boolean | string | undefined;
}

interface Slot<Value> {
  readonly text: string;
  kept: { readonly value: Value; readonly asked: readonly Question[] } | undefined;
}

/** What was lately computed from a text and a project. It holds while the project answers what it was asked as before. */
export class KeptAnswers<Value> {
  private readonly slotOf = recently((text): Slot<Value> => ({ text, kept: undefined }));

  /** The value of `compute` must depend on its two arguments alone. */
  get(text: string, files: ProjectPaths, compute: (text: string, files: ProjectPaths) => Value): Value {
    const slot = this.slotOf(text);
    if (!slot.kept?.asked.every(({ method, path, answer }) => files[method]?.(path) === answer)) {
      const asked: Question[] = [];
      slot.kept = { value: compute(slot.text, notingQuestions(files, asked)), asked };
    }
    return slot.kept.value;
  }
}

function notingQuestions(files: ProjectPaths, asked: Question[]): ProjectPaths {
  const noted = <Answer extends Question["answer"]>(
    method: Question["method"],
    path: string,
    answer: Answer,
  ): Answer => {
    asked.push({ method, path, answer });
    return answer;
  };
  return {
    exists: (path) => noted("exists", path, files.exists(path)),
    realPath: (path) => noted("realPath", path, files.realPath?.(path)),
  };
}
