import { useQueries } from "@tanstack/react-query";
import { get } from "../../api/client";
import type { Api } from "../../api/types";

export type Plan = Api["ServicePlan"];

// The ids travel in an address, whose length is limited.
const IDS_IN_A_CALL = 300;

/** By id. A new order of the same plans asks for nothing. */
export function useRoundPlans(ids: number[]) {
  const sorted = ids.toSorted((a, b) => a - b);
  const batches = [];
  for (let start = 0; start < sorted.length; start += IDS_IN_A_CALL)
    batches.push(sorted.slice(start, start + IDS_IN_A_CALL));
  const answers = useQueries({
    queries: batches.map((id) => ({
      queryKey: ["api", "servicePlans", { id }],
      queryFn: () => get<Plan[]>("servicePlans", { filter: { id } }),
    })),
  });
  return new Map(answers.flatMap(({ data = [] }) => data.map((plan) => [plan.id, plan])));
}

/** Whether any of its terms, present or scheduled, can fall on that weekday. */
export const fallsOn = (plan: Plan, weekday: number) =>
  [plan.currentTerms, plan.terms.at(-1)!].some(({ rules }) =>
    rules.some((rule) => rule.weekdays?.includes(weekday) ?? true),
  );
