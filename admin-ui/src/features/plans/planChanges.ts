import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { addDays, monthEnd } from "../../i18n/days";
import { wholeDay } from "../services/Repricing";
import { isChargedByTime, PRICES } from "./prices";
import { wholePauses } from "./usePreview";

type Plan = Api["ServicePlan"];
type Span = [first: string, last: string];

const FOR_EVER = "2100-12-31";

/** The period whose charges an edit of a plan would reach, if it touches money at all. */
export function repricedByPlanEdit(plan: Plan, edit: Values) {
  const hasFee = plan.terms.some(isChargedByTime);
  const spans: Span[] = [];
  if (PRICES.some((name) => name in edit))
    spans.push([wholeDay(edit.effectiveFrom) ?? today(), FOR_EVER]);
  if ("billFrom" in edit)
    spans.push(between(plan.billFrom ?? plan.validFrom, wholeDay(edit.billFrom) ?? plan.validFrom));
  // A pickup that is done keeps its own price, whenever its plan runs. A fee is owed by the day.
  if (hasFee) spans.push(...daysThatStartOrStop(plan, edit));
  if (!spans.length) return undefined;

  const fromDate = spans.map(([first]) => first).sort()[0]!;
  const last = spans.map(([, day]) => day).sort()[spans.length - 1]!;
  // A month's fee is dated at its end.
  return { fromDate, toDate: hasFee ? monthEnd(last) : last };
}

function daysThatStartOrStop(plan: Plan, edit: Values) {
  const spans: Span[] = [];
  if ("validFrom" in edit)
    spans.push(between(plan.validFrom, wholeDay(edit.validFrom) ?? plan.validFrom));
  if ("validTo" in edit) {
    const [first, last] = [
      plan.validTo ?? FOR_EVER,
      wholeDay(edit.validTo) ?? FOR_EVER,
    ].sort() as Span;
    spans.push([first === monthEnd(first) && first < last ? addDays(first, 1) : first, last]);
  }
  if ("pauses" in edit) {
    const [before, after] = [plan.pauses, wholePauses(edit.pauses)];
    const changed = [...pausesOnlyIn(before, after), ...pausesOnlyIn(after, before)];
    spans.push(...changed.map(({ from, to }): Span => [from, to]));
  }
  return spans;
}

/** The days that change hands when a first day moves. */
function between(start: string, otherStart: string): Span {
  const [first, second] = [start, otherStart].sort() as Span;
  return [first, addDays(second, -1)];
}

function pausesOnlyIn(pauses: Api["Pause"][], others: Api["Pause"][]) {
  return pauses.filter(
    ({ from, to }) => !others.some((other) => other.from === from && other.to === to),
  );
}
