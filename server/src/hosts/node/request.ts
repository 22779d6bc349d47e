import type { CheckOptions, PlanOptions } from "../library/types";
import { openPlan } from "./loader";
import { checkDocument, orchPlanOf } from "./operations";

export const checkRequest = (text: string, where: CheckOptions) => checkDocument({ ...where, text });
export const planRequest = (text: string, options: PlanOptions) => openPlan({ ...options, text });
export const orchPlanRequest = (text: string, options: PlanOptions) => orchPlanOf(planRequest(text, options));
