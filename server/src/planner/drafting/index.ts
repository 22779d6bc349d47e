// From a goal to a plan: what the agent is asked, how its answer is read, and what goes back to it.
export { planIn } from "./answer";
export { askAgainForPlan, askToMend, type DraftRequest, draftPrompt, promptAfter } from "./prompts";
export { isAsGoodAs, type Review, reviewDraft } from "./review";
