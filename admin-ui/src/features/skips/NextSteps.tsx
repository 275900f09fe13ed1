import { post } from "../../api/client";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { isOnSite } from "./HireFacts";
import { useNextWorkday } from "./useNextWorkday";

type Hire = Api["SkipHire"];
export type Haul = Api["NewJob"]["action"];

const f = fieldKinds<Api["NewJob"]>();
const note = f.note("note", "pickups.driverNote");

/** What this user may order next. A customer asks for one thing at a time. */
export function haulsOffered(hire: Hire): Haul[] {
  if (!can("order_job", "skipHires") || !isOnSite(hire)) return [];
  if (hire.nextJob && !seesOffice()) return [];
  return hire.state === "toCollect" ? ["exchange", "empty"] : ["exchange", "empty", "remove"];
}

export function NextSteps({ record }: { record: Hire }) {
  const nextWorkday = useNextWorkday();
  const date = f.day("date", "common.date", { required: true, initial: () => nextWorkday });
  return haulsOffered(record).map((action) => (
    <DialogButton
      key={action}
      button={{ disabled: !nextWorkday }}
      label={t(`skips.ask.${action}`)}
      submitLabel={t("usings.order")}
      explanation={t(`skips.explained.${action}`)}
      fields={[date, note]}
      act={(payload, key) => post(`skipHires/${record.id}/jobs`, { ...payload, action }, key)}
    />
  ));
}
