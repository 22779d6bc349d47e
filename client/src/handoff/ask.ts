import type { TextDocument } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { Answer, DocumentText, HandoffMethod, ParamsOf, ResultOf } from "../../../server/src/protocol/handoff";
import { Refusal } from "../../../server/src/base/refusal";

/** Asks the server about a document as it is now. Throws the server's refusal. */
export function askAbout(client: BaseLanguageClient, document: TextDocument) {
  const about: DocumentText = { uri: client.code2ProtocolConverter.asUri(document.uri), text: document.getText() };
  return async <Method extends HandoffMethod>(
    method: Method,
    params: Omit<ParamsOf<Method>, keyof DocumentText>,
  ): Promise<ResultOf<Method>> => {
    const answer = await client.sendRequest<Answer<ResultOf<Method>>>(method, { ...params, ...about });
    if ("refusal" in answer) throw new Refusal(answer.refusal);
    return answer.result;
  };
}

/** A notification turns `[text](command:…)` into a link, and a picker `$(name)` into an icon. Users' text stays text. */
export const inert = (text: string): string => text.replace(/[\]$](?=\()/g, "$&\u200b");
