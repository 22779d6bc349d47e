import { render } from "preact";
import type { ToWebview } from "../../server/src/protocol/preview";
import { GraphApp } from "./GraphApp";
import { send } from "./host";
import "./styles/index.css";

const root = document.body.appendChild(document.createElement("main"));

addEventListener("message", ({ data }: MessageEvent<ToWebview>) => render(<GraphApp page={data.page} />, root));
send({ type: "ready" });
