import { quote } from "../../base/text/words";
import { formatOf } from "../formats/registry";
import { idSpan, type Rule } from "./rule";

export const blockedTask: Rule = {
  code: "blocked_task",
  severity: "info",
  *check({ omissions, list }) {
    // Its phases chain nearly every task to every other, so one fault would light up the rest of the file.
    if (formatOf(list).traits.isOneChain) return;
    for (const [task, omission] of omissions) {
      // Only written dependencies: a blocked orchestrator or phase would light up all that it holds.
      if (omission.reason !== "blocked_task" || !omission.dependency?.reference) continue;
      const { by, cause, dependency } = omission;
      // To hold a task is a choice, so there is nothing to fix.
      if (cause.state === "held") continue;
      const fault = omissions.get(cause);
      const unknown = fault?.reason === "unknown_deps" ? fault.references[0]?.token : undefined;
      const problem = unknown ? `depends on the unknown ${quote(unknown.value)}` : "is on a cycle";
      const chain = by === cause ? `which ${problem}` : `which is blocked because ${quote(cause.id)} ${problem}`;
      yield {
        span: dependency.reference?.token ?? task.source.head,
        message: `${quote(task.id)} cannot be scheduled: it waits for ${quote(by.id)}, ${chain}. Fix ${quote(cause.id)} first.`,
        task,
        related: [{ span: unknown ?? idSpan(cause), message: `${quote(cause.id)} ${problem}.` }],
      };
    }
  },
};
