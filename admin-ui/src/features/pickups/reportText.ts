import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import {
  dotted,
  formatInstant,
  formatKilograms,
  formatNumber,
  formatTimeBeside,
} from "../../i18n/format";
import { workOf } from "../../ui/stops";

export function whatWasReported({ reason, quantity, weightKg, note }: Api["HistoryEntry"]) {
  return dotted(
    reason && t(`reasons.${reason}`),
    quantity !== null && `${formatNumber(quantity)}×`,
    weightKg !== null && formatKilograms(weightKg),
    note,
  );
}

export function whoAndWhen({ at, receivedAt, author }: Api["HistoryEntry"]) {
  const isLate = receivedAt && formatInstant(receivedAt) !== formatInstant(at!);
  return dotted(
    formatInstant(at!),
    author?.fullname,
    isLate && t("pickups.received", { when: formatInstant(receivedAt) }),
  );
}

export function outcomeOf(pickup: Api["Pickup"]) {
  const { date, reportedQuantity, quantity, weightKg, reportedAt, reason } = pickup;
  return dotted(
    reportedAt && formatTimeBeside(date, reportedAt),
    workOf(pickup, reportedQuantity ?? quantity),
    weightKg && formatKilograms(weightKg),
    reason && t(`reasons.${reason}`),
  );
}
