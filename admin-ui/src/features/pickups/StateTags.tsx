import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { Tag, type Tone } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";

type Pickup = Api["Pickup"];
const TONES: Record<Pickup["state"], Tone> = {
  planned: "info",
  done: "success",
  failed: "error",
  cancelled: "neutral",
};

export function StateTag({ state }: Pick<Pickup, "state">) {
  return <Tag label={t(`states.${state}`)} tone={TONES[state]} />;
}

type Shown = Pick<Pickup, "state" | "date" | "isExpress"> & Partial<Pickup>;

/** Yesterday's pickup is not overdue while its night shift is still out. */
function useIsOverdue({ id, state, date }: Shown) {
  const isPast = state === "planned" && date < today();
  const mayBeUnderWay = isPast && date === addDays(today(), -1);
  const { data, isLoading } = useApi<Api["Ids"]>("pickups/underWay", undefined, {
    enabled: mayBeUnderWay,
  });
  return isPast && !(mayBeUnderWay && (isLoading || data?.ids.some((each) => each === id)));
}

export function StateTags(pickup: Shown) {
  const isOverdue = useIsOverdue(pickup);
  return (
    <>
      {pickup.isWithdrawn ? (
        <Tag label={t("pickups.withdrawn")} />
      ) : isOverdue ? (
        <Tag label={t("pickups.overdue")} tone="warning" />
      ) : (
        <StateTag state={pickup.state} />
      )}
      {pickup.isExpress && <Tag label={t("common.express")} tone="error" />}
      {pickup.needsReview && <Tag label={t("pickups.needsReview")} tone="warning" />}
    </>
  );
}
