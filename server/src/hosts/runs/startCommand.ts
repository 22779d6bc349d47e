import { type CommandPlace, startCommand as start } from "../process/startCommand";

export function startCommand(command: string, place: CommandPlace) {
  const started = start(command, place);
  return { ...started, failure: started.exit.then(({ failure }) => failure) };
}
