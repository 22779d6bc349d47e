import { render } from "preact";
import type { ToWebview } from "../../server/src/protocol/preview";
import { GraphApp } from "./GraphApp";
import { remember, send } from "./host";
import { keepFocus } from "./keepFocus";
import { receive, type LatestMessages } from "./plan/latestMessages";
import { PlanApp } from "./plan/PlanApp";
import "./styles/index.css";

const root = document.body.appendChild(document.createElement("main"));
keepFocus(root);
let latest: LatestMessages = {};

addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.type === "graph") {
    render(<GraphApp page={data.page} />, root);
    return;
  }
  // After a reload of the window, this tells the extension what the panel was showing.
  if (data.type === "plan") remember("target", { uri: data.uri, options: data.options });
  latest = receive(latest, data);
  render(<PlanApp latest={latest} />, root);
});
send({ type: "ready" });
