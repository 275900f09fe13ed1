import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { dotted, formatInstant, formatKilograms, formatNumber } from "../../i18n/format";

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
