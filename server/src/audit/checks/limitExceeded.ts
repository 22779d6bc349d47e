import { LIMITS } from "../limits";
import { type Check, inNode, inPrompt } from "./check";

export const limitExceeded: Check = function* ({ task, chains }) {
  const code = "limit_exceeded";
  if ((task.prompt?.text.length ?? 0) > LIMITS.promptLength) {
    const message = `The prompt of "${task.id}" is longer than the limit of ${LIMITS.promptLength} characters, so it was not audited.`;
    yield { code, ...inPrompt(task, { start: 0, end: 1 }), message };
  }
  for (const { nodes, cutAt } of chains)
    for (const node of nodes) {
      if (!node.parent || !node.via || (node !== cutAt && !node.skill?.tooLarge)) continue;
      const excess =
        node === cutAt
          ? `more than ${LIMITS.skillDepth} links from the prompt`
          : `larger than the limit of ${LIMITS.textBytes / 1e6} MB`;
      yield {
        code,
        ...inNode(task, node.parent, node.via),
        about: node.file,
        message: `${node.file} is ${excess}, so the chain was not followed past it.`,
      };
    }
};
