// What only a person may decide. The caller of a tool is an agent, so the client is told to put the question to its user.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { Refusal } from "../../base/refusal";

interface Consent {
  readonly question: string;
  /** The answer counts only while this stays the same. */
  readonly about?: string;
  /** What the agent is told if its client cannot ask. */
  readonly otherwise: string;
}

/** It returns only if the person has said yes. To ask, it ends the call, which is then made again with the answer. */
export type RequireConsent = (consent: Consent) => void;

export class ConsentWanted extends Error {
  constructor(readonly request: InputRequiredResult) {
    super("A person must answer.");
  }
}

type Request = ServerContext["mcpReq"];

export const consentIn =
  (server: McpServer, request: Request): RequireConsent =>
  ({ question, about, otherwise }) => {
    // An agent that `run` has started has no person behind its client.
    if (process.env.ORCHPLAN_TASK !== undefined || !canAsk(server, request)) throw new Refusal(otherwise);
    const requestState = JSON.stringify([question, about]);
    const answer = inputResponse(request.inputResponses, "consent");
    if (answer.kind !== "elicit" || request.requestState() !== requestState) {
      const properties = { agrees: { type: "boolean", title: "Yes, I agree" } } as const;
      const consent = inputRequired.elicit({
        message: question,
        requestedSchema: { type: "object", properties, required: ["agrees"] },
      });
      throw new ConsentWanted(inputRequired({ inputRequests: { consent }, requestState }));
    }
    if (answer.action !== "accept" || answer.content?.agrees !== true)
      throw new Refusal("The user did not agree, so nothing was changed.");
  };

/** Newer clients say what they can do with each request, and older ones once. */
function canAsk({ server }: McpServer, { envelope }: Request): boolean {
  const stated: Record<string, ClientCapabilities | undefined> = { ...envelope };
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else knows about an older client
  return (stated[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities())?.elicitation !== undefined;
}
