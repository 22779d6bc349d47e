import { quote } from "../../base/text/words";
import { selectRule } from "./rule";
import { unknownReferences } from "./unknownReferences";

export const unknownRelated = selectRule("unknown_related", "info", function* (plan) {
  for (const { task, reference, question, related, fixes } of unknownReferences(plan, "relatedTo")) {
    const message = `No task has the id ${quote(reference.token.value)}, so the plan leaves this relation out.`;
    yield {
      span: reference.token,
      message: message + (question || " Correct the id or remove it."),
      task,
      related,
      fixes,
    };
  }
});
