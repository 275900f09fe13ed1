import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { Tag, type Tone } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";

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

export function StateTags(pickup: Pick<Pickup, "state" | "date" | "isExpress"> & Partial<Pickup>) {
  return (
    <>
      {pickup.isWithdrawn ? (
        <Tag label={t("pickups.withdrawn")} />
      ) : pickup.state === "planned" && pickup.date < today() ? (
        <Tag label={t("pickups.overdue")} tone="warning" />
      ) : (
        <StateTag state={pickup.state} />
      )}
      {pickup.isExpress && <Tag label={t("common.express")} tone="error" />}
      {pickup.needsReview && <Tag label={t("pickups.needsReview")} tone="warning" />}
    </>
  );
}
