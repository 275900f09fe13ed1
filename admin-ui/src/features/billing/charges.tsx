import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { RecordLink } from "../../crud/fields/references";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatMoney } from "../../i18n/format";
import { workFields } from "../customers/work";
import { text as pickups } from "../pickups/messages";
import { text as usings } from "../usings/messages";
import { text } from "./messages";

type Charge = Api["Charge"];
const f = fieldKinds<Charge>();
const { customer, place, service, titleOf } = workFields<Charge>();

const date = f.day("date", common.date);
const kind = f.choice("kind", text.kind, text.kinds);
const quantity = f.number("quantity", common.quantity);
const details = [
  f.number("weightKg", common.weight),
  f.money("unitPrice", text.unitPrice),
  f.choice("priceSource", text.priceSource, text.sources),
];
const amount = f.money("amount", text.amount, {
  show: (charge) =>
    charge.amount === null ? <Tag label={t(text.unpriced)} tone="warning" /> : formatMoney(charge.amount),
});
const origin = f.custom("origin", pickups.origin, {
  show({ pickupId, serviceUsingId, servicePlanId }) {
    if (pickupId)
      return (
        <RecordLink resource="pickups" id={pickupId}>
          {t(usings.pickup)}
        </RecordLink>
      );
    if (serviceUsingId)
      return (
        <RecordLink resource="serviceUsings" id={serviceUsingId}>
          {t(pickups.order)}
        </RecordLink>
      );
    return (
      <RecordLink resource="servicePlans" id={servicePlanId!}>
        {t(pickups.plan)}
      </RecordLink>
    );
  },
});

export const charges: Descriptor<Charge> = {
  name: "charges",
  labels: { list: text.list, empty: text.empty },
  titleOf,
  sort: { field: "date", order: "DESC" },
  columns: [date, customer, place, service, kind, quantity, amount],
  moreColumns: details,
  mainFilters: [customer, ...f.periodFilters()],
  filters: [place, service, kind, f.flagFilter("isUnpriced", text.unpriced)],
  sections: [{ fields: [date, customer, place, service, kind, quantity, ...details, amount, origin] }],
};
