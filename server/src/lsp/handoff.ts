import type { Session } from "./session";

export const serveHandoff: (session: Session) => void = () => undefined;
