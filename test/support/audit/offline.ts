import { once } from "node:events";
import { createServer } from "node:net";

/** Real agents call home when they start. These variables send that to a local proxy that hangs up. */
export async function offline() {
  const server = createServer((socket) => socket.destroy())
    .listen(0, "127.0.0.1")
    .unref();
  await once(server, "listening");
  const proxy = `http://127.0.0.1:${server.address().port}`;
  const names = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
  return {
    ...Object.fromEntries(names.map((name) => [name, proxy])),
    NO_PROXY: "127.0.0.1",
    NODE_USE_ENV_PROXY: "1",
    npm_config_offline: "true",
  };
}
