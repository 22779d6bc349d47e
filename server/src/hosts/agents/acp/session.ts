// One turn of a conversation in the Agent Client Protocol.
import {
  type ClientContext,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type StopReason,
} from "@agentclientprotocol/sdk";
import { noteInLog } from "../../process/logs";
import type { Turn } from "../driver";
import { type Fields, fieldsOf, numberOf, textOf } from "../fields";
import { OpenCalls, Transcript } from "../transcript";
import { activityOf, hasSubject, type ToolCall, updatedCall, whyNotAllowed } from "./toolCalls";

/** How often in one turn an agent that gave up at a denial is told why, and to go on. */
const MOST_NUDGES = 5;
const NOTICE = /^(Info|Warning|Error): .*\.$/;

export class Session {
  transcript: Transcript;
  /** Whether the program has shown that it speaks the protocol. */
  hasAnswered = false;
  /** Until the prompt is sent, updates only replay the conversation so far. */
  private isPrompted = false;
  /** The reason for a denial after which the agent has said nothing. */
  private unexplainedDenial?: string;
  private readonly calls = new OpenCalls<ToolCall & { readonly isShown: boolean }>();
  private usage = { inputTokens: 0, outputTokens: 0 };
  private cost?: number;

  constructor(private readonly turn: Turn) {
    this.transcript = new Transcript(turn, turn.followUp?.conversation.usage);
  }

  async converse(agent: ClientContext): Promise<StopReason> {
    const [sessionId, opening] = await this.open(agent);
    let text = opening;
    this.transcript.begins(sessionId);
    this.isPrompted = true;
    for (let nudges = 0; ; nudges++) {
      const response = await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
      this.transcript.endsMessage();
      this.count(fieldsOf(fieldsOf(response).usage));
      const reason = this.unexplainedDenial;
      this.unexplainedDenial = undefined;
      if (reason === undefined || nudges === MOST_NUDGES || response.stopReason !== "end_turn")
        return response.stopReason;
      text = `That was denied. ${reason} Go on without it, or say what you need.`;
    }
  }

  /** The session's id, and what to say in it. */
  private async open(agent: ClientContext): Promise<[string, string]> {
    const { folder, followUp, prompt, log } = this.turn;
    const hello = await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    if (hello.protocolVersion !== PROTOCOL_VERSION) throw new Error(`it speaks version ${hello.protocolVersion}`);
    this.hasAnswered = true;

    const place: NewSessionRequest = { cwd: folder, mcpServers: [] };
    const { loadSession, sessionCapabilities } = hello.agentCapabilities ?? {};
    if (followUp && (loadSession || sessionCapabilities?.resume)) {
      const request = { ...place, sessionId: followUp.conversation.id };
      const loaded = loadSession ? agent.request("session/load", request) : agent.request("session/resume", request);
      if (
        await loaded.then(
          () => true,
          () => false,
        )
      )
        return [request.sessionId, followUp.message];
    }
    const { sessionId } = await agent.request("session/new", place);
    if (followUp) noteInLog(log, "The conversation could not be continued, so a new one begins.");
    this.transcript = new Transcript(this.turn);
    return [sessionId, prompt];
  }

  onUpdate(update: Fields): void {
    if (!this.isPrompted) return;
    const kind = update.sessionUpdate;
    const cost = fieldsOf(update.cost);
    if (kind === "tool_call" || kind === "tool_call_update") this.follow(update);
    if (kind === "agent_message_chunk") {
      const text = textOf(fieldsOf(update.content).text);
      // Copilot passes its own notices off as the model's words.
      if (!text.startsWith("Info: ")) this.unexplainedDenial = undefined;
      // A notice has no line end, and would swallow an outcome that follows it.
      this.transcript.saysPiece(NOTICE.test(text) ? `${text}\n` : text);
    }
    if (kind === "usage_update" && cost.currency === "USD" && numberOf(cost.amount) > 0) {
      this.cost = this.transcript.shareOf({ inputTokens: 0, outputTokens: 0, cost: numberOf(cost.amount) }).cost;
      this.count({});
    }
  }

  /** Only ever for once, since "always" would be stored in the user's settings. */
  async onPermissionRequest({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const call = this.follow(toolCall);
    const reason = await whyNotAllowed(call, this.turn);
    if (reason !== undefined) {
      this.transcript.isDenied(activityOf(call));
      this.unexplainedDenial = reason;
    }
    const option = options.find(({ kind }) => kind === (reason === undefined ? "allow_once" : "reject_once"));
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  }

  private follow(update: Fields): ToolCall {
    const earlier = this.calls.get(update.toolCallId);
    const call = updatedCall(earlier, update);
    const hasEnded = update.status === "completed" || update.status === "failed";
    const isShown = hasEnded || hasSubject(call);
    if (!earlier || hasEnded) this.transcript.endsMessage();
    if (isShown && !earlier?.isShown) this.transcript.does(activityOf(call));
    this.calls.set(update.toolCallId, { ...call, isShown });
    return call;
  }

  /** Tokens are not yet a settled part of the protocol, and many agents give none. */
  private count(tokens: Fields): void {
    const inputTokens = this.usage.inputTokens + numberOf(tokens.inputTokens);
    const outputTokens = this.usage.outputTokens + numberOf(tokens.outputTokens);
    const { cost } = this;
    this.usage = { inputTokens, outputTokens };
    if (inputTokens > 0 || cost !== undefined)
      this.transcript.hasUsed({ ...this.usage, ...(cost !== undefined && { cost }) });
  }
}
