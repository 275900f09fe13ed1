import { Alert, AlertTitle } from "@mui/material";
import { useWatch } from "react-hook-form";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { NoticeProps, Values } from "../../crud/descriptor";
import { isSame } from "../../crud/form/payload";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDayWithWeekday } from "../../i18n/format";
import { Repricing, wholeDay } from "../services/Repricing";
import type { ChangeNoticeProps } from "../services/TermsOverTime";
import { repricedByPlanEdit } from "./planChanges";
import { isChargedByTime, pricesIn } from "./prices";
import { scheduleIn, usePreview } from "./usePreview";

type Plan = Api["ServicePlan"];

export function PlanNotice({ record: plan, payload }: NoticeProps<Plan>) {
  const values = useWatch();
  if (!plan) return null;
  const period = repricedByPlanEdit(plan, payload);
  const [since, lastDay] = [wholeDay(payload.effectiveFrom), wholeDay(values.validTo)];
  return (
    <>
      {since && lastDay && lastDay < since && (
        <Alert severity="warning">{t("plans.changeAfterEnd")}</Alert>
      )}
      <LapsedMoves plan={plan} edit={scheduleIn(values, plan)} />
      {period && <Repricing of="plan" servicePlanId={plan.id} {...period} />}
    </>
  );
}

export function PlanChangeNotice({
  record: plan,
  change,
  before,
  isDropped,
}: ChangeNoticeProps<Plan>) {
  const values = useWatch();
  const day = change.effectiveFrom;
  const movedTo = wholeDay(values.effectiveFrom) ?? day;
  const edit = isDropped
    ? { droppedChange: day }
    : { editedChange: day, effectiveFrom: movedTo, rules: values.rules };
  const setsPrice = !isSame(pricesIn(change), pricesIn(before));
  return (
    <>
      <LapsedMoves plan={plan} edit={edit} />
      {(setsPrice || usesPrice(values)) && (
        <Repricing of="plan" servicePlanId={plan.id} fromDate={[day, movedTo].sort()[0]} />
      )}
    </>
  );
}

const usesPrice = (values: Values) => pricesIn(values).some(Boolean);

export function PlanEndNotice({ record: plan }: { record: Plan }) {
  return (
    <>
      <LapsedMoves plan={plan} edit={{ validTo: addDays(today(), -1) }} />
      {isChargedByTime(plan.currentTerms) && (
        <Repricing of="plan" servicePlanId={plan.id} fromDate={today()} />
      )}
    </>
  );
}

/** The moved pickups that an edit would withdraw, each with its reason. */
function LapsedMoves({ plan, edit }: { plan: Plan; edit: Values }) {
  const moves = usePreview(plan, edit).preview?.lapsedMoves;
  if (!moves?.length) return null;
  return (
    <Alert severity="warning">
      <AlertTitle>{t("plans.movesGo")}</AlertTitle>
      {moves.map(({ pickupId, date, ruleDate, reason }) => (
        <div key={pickupId}>
          {t(`plans.lapses.${reason}`, {
            day: formatDayWithWeekday(date),
            ruleDate: formatDayWithWeekday(ruleDate),
          })}
        </div>
      ))}
    </Alert>
  );
}

export function Stopped({ record: { stoppedBy, isEnded } }: { record: Plan }) {
  return (
    stoppedBy && !isEnded && <Alert severity="warning">{t(`plans.stoppedBy.${stoppedBy}`)}</Alert>
  );
}
