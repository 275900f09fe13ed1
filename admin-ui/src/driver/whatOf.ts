import { t } from "../i18n/catalogue";
import { dotted, formatKilograms } from "../i18n/format";
import type { Entry } from "./outbox";

/** An entry of the outbox in a few words. */
export function whatOf({ report, weighing, isReported }: Partial<Entry>) {
  if (report?.exception)
    return dotted(report.exception.house, t(`reasons.${report.exception.reason}`));
  if (report) return t(isReported ? "common.photo" : `states.${report.state}`);
  return dotted(
    isReported && t("common.photo"),
    t("driver.weighing"),
    weighing?.wasteCode,
    weighing?.netKg && formatKilograms(weighing.netKg),
  );
}
