import { t } from "../i18n/catalogue";
import { common, states } from "../i18n/common";
import { dotted, formatKilograms } from "../i18n/format";
import { text } from "./messages";
import type { Entry } from "./outbox";

/** An entry of the outbox in a few words. */
export function whatOf({ report, weighing, isReported }: Partial<Entry>) {
  if (report) return t(isReported ? common.photo : states[report.state]);
  return dotted(
    t(text.weighing),
    weighing?.wasteCode,
    weighing?.netKg && formatKilograms(weighing.netKg),
  );
}
