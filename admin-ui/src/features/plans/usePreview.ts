import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { isSame } from "../../crud/form/payload";
import { monthEnd } from "../../i18n/days";
import { wholeDay } from "../services/Repricing";
import { isComplete, type Rule } from "./rules";

type Plan = Api["ServicePlan"];
type Preview = Api["Preview"] & Partial<Api["EditPreview"]>;

/** A year of a new plan's dates, or of a stored plan's from the day on which this edit changes its rules. */
export function usePreview(plan: Plan | undefined, edit: Values) {
  const fromDate = [
    today(),
    wholeDay(edit.validFrom) ?? "",
    wholeDay(edit.effectiveFrom) ?? "",
  ].sort()[2]!;
  const body = { ...edit, fromDate, toDate: monthEnd(fromDate, 11) };
  const path = plan ? `servicePlans/${plan.id}/preview` : "servicePlans/preview";
  const enabled = ((edit.rules ?? []) as Rule[]).every(isComplete);
  const { data } = useQuery({
    queryKey: ["preview", path, plan?.version, body],
    queryFn: () => post<Preview>(path, body),
    placeholderData: keepPreviousData,
    // Once saved or dropped, the change that it names may be gone.
    meta: { isSnapshot: true },
    gcTime: 0,
    enabled,
  });
  return { fromDate, preview: enabled ? data : undefined };
}

/** What of the plan's form decides its dates, without what is half typed. */
export function scheduleIn(values: Values, plan?: Plan): Values {
  const schedule = {
    validFrom: wholeDay(values.validFrom) ?? null,
    validTo: wholeDay(values.validTo) ?? null,
    pauses: wholePauses(values.pauses),
  };
  const { rules, serviceId, pickupPlaceId } = values;
  if (!plan) return { ...schedule, rules, serviceId, pickupPlaceId };
  // Today's rules are no change, and must not replace those that are scheduled.
  return isSame(rules, plan.rules)
    ? schedule
    : { ...schedule, rules, effectiveFrom: wholeDay(values.effectiveFrom) };
}

export function wholePauses(pauses: unknown) {
  return (pauses as Api["Pause"][]).filter(
    ({ from, to }) => wholeDay(from) && wholeDay(to) && from <= to,
  );
}
