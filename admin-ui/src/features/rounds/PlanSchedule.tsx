import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { sentenceOf } from "../plans/rules";
import { fallsOn, type Plan } from "./useRoundPlans";

/** How often a round's plan is collected, and why the round passes it by if it does. */
export function PlanSchedule({ plan, weekday }: { plan: Plan; weekday?: number }) {
  return (
    <>
      {plan.isEnded && <Tag label={t("plans.ended")} />}
      {!plan.isEnded && plan.stoppedBy && <Tag label={t("plans.stopped")} tone="warning" />}
      {!!weekday && !fallsOn(plan, weekday) && <Tag label={t("rounds.otherDay")} tone="warning" />}
      {sentenceOf(plan.currentTerms.rules)}
    </>
  );
}
