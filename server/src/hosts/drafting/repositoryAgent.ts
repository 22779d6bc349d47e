import { gitAnswer } from "../git/git";

/** The agent that a repository keeps for its runs. */
export async function repositoryAgent(folder: string): Promise<string | undefined> {
  const agent = await gitAnswer(folder, ["config", "--local", "--includes", "--get", "orchplan.agent"]);
  return agent?.trim() || undefined;
}
