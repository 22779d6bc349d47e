import { formatOf } from "../formats";
import type { Rule } from "./rule";

const WAY_OUT = 'write its steps as a list under the line "Use $select:"';

export const noTasks: Rule = {
  code: "no_tasks",
  severity: "warning",
  *check({ list }) {
    if (!formatOf(list).traits.isContext) return;
    const message = `A plan-N.md file is context and holds no tasks, so the plan is empty. To plan it, ${WAY_OUT}.`;
    yield { span: list.anchor, message, subjects: [`plan-N.md is context; to plan it ${WAY_OUT}`] };
  },
};
