import type { Session } from "./session";

export const servePreview: (session: Session) => void = () => undefined;
