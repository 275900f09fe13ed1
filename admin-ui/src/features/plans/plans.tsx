import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { Day, fieldKinds, Flag } from "../../crud/fields";
import { rowsInput } from "../../crud/form/Rows";
import { RelatedList } from "../../crud/list/RelatedList";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { addDays } from "../../i18n/days";
import { dotted, formatDay, formatMoney, formatNumber, formatWeekday } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { workFields } from "../customers/work";
import { pickups } from "../pickups/pickups";
import { BillFromInput } from "./BillFromInput";
import { text } from "./messages";
import { asKind, sentenceOf } from "./rules";
import { RulesInput } from "./RulesInput";
import { showWeekdayDrivers, WeekdayDriversInput } from "./WeekdayDrivers";
import { YearPreview } from "./YearPreview";

type Plan = Api["ServicePlan"];
const f = fieldKinds<Plan>();
const { customer, place, service, titleOf } = workFields<Plan>();
const ofTerms = { sortable: false, bulk: true };

function describeTerms({ effectiveFrom, rules, quantity, price, monthlyFee }: Api["Terms"]) {
  const fee = monthlyFee && `${t(text.monthlyFee)} ${formatMoney(monthlyFee)}`;
  const parts = [sentenceOf(rules), `${formatNumber(quantity)}×`, price && formatMoney(price), fee];
  return `${t(common.from)} ${formatDay(effectiveFrom)}: ${dotted(...parts)}`;
}

const describePauses = (list: Plan["pauses"]) =>
  list.map(({ from, to }) => `${formatDay(from)} – ${formatDay(to)}`).join(", ");

const rules = f.custom("rules", text.frequency, {
  Input: RulesInput,
  initial: () => [asKind("week")],
  isWide: true,
  show: (plan) => (
    <>
      {plan.isEnded && <Tag label={t(text.ended)} />}
      {sentenceOf(plan.rules)}
    </>
  ),
});
const quantity = f.number("quantity", common.quantity, { ...ofTerms, required: true, initial: () => 1 });
const price = f.money("price", text.ownPrice, { ...ofTerms, hint: text.ownPriceHint });
const monthlyFee = f.money("monthlyFee", text.monthlyFee, { ...ofTerms, hint: text.monthlyFeeHint });
const validFrom = f.day("validFrom", crud.validFrom, { required: true, initial: today });
const validTo = f.day("validTo", crud.validTo, { bulk: true });
const billFrom = f.day("billFrom", text.billFrom, {
  Input: BillFromInput,
  hint: text.billFromHint,
  adminOnly: true,
  bulk: true,
});
const driver = f.reference("driverId", driverTarget, { adminOnly: true, bulk: true });
const note = f.note("note", common.note, { adminOnly: true, bulk: true });
const externalId = f.text("externalId", crud.externalId, { adminOnly: true });
const effectiveFrom = f.custom("effectiveFrom", text.effectiveFrom, {
  Input: Day,
  hint: text.effectiveHint,
  when: (_, plan) => !!plan,
});
const terms = f.custom("terms", text.termsOverTime, {
  format: (list: Plan["terms"]) => list.map(describeTerms).join("; "),
  isWide: true,
  show: (plan) => plan.terms.length > 1 && plan.terms.map(describeTerms).join("\n"),
});
const fillPast = f.custom("fillPast", text.fillPast, {
  Input: Flag,
  hint: text.fillPastHint,
  when: ({ validFrom }) => !!validFrom && String(validFrom) < today(),
});
const pauses = f.custom("pauses", text.pauses, {
  Input: rowsInput(text.addPause, () => ({ from: today(), to: addDays(today(), 13) }), [
    ["from", common.from, Day],
    ["to", common.to, Day],
  ]),
  initial: () => [],
  toForm: (list: Plan["pauses"]) => list.map(({ from, to }) => ({ from, to })),
  isWide: true,
  format: describePauses,
  show: (plan) => describePauses(plan.pauses),
});
const weekdayDrivers = f.custom("weekdayDrivers", text.weekdayDrivers, {
  Input: WeekdayDriversInput,
  initial: () => ({}),
  adminOnly: true,
  isWide: true,
  format: (names: Record<string, string>) =>
    Object.entries(names)
      .map(([day, name]) => `${formatWeekday(Number(day), "long")} ${name}`)
      .join(", "),
  show: (plan) => showWeekdayDrivers(plan.weekdayDrivers),
});

export const plans: Descriptor<Plan> = {
  name: "servicePlans",
  labels: { list: text.list, create: text.create, empty: text.empty },
  removal: { action: text.end, consequence: text.ends, applies: (plan) => !plan.isEnded },
  titleOf,
  sort: { field: "pickupPlaceId", order: "ASC" },
  columns: [place, customer, service, rules, quantity, driver],
  moreColumns: [price, monthlyFee, validFrom, validTo, billFrom, pauses, note, externalId],
  defaultFilter: { isEnded: false },
  mainFilters: [customer, service, f.flagFilter("isEnded", text.ended)],
  filters: [place, driver],
  sections: [
    { fields: [customer, place, service, effectiveFrom] },
    { title: text.schedule, fields: [rules, validFrom, validTo, fillPast, pauses], Extra: YearPreview },
    { title: text.terms, fields: [quantity, price, monthlyFee, billFrom, terms] },
    { title: text.crew, fields: [driver, externalId, weekdayDrivers, note] },
  ],
  panels: [
    {
      title: common.pickups,
      Panel: ({ record }) => (
        <RelatedList descriptor={pickups} filter={{ servicePlanId: record.id, fromDate: addDays(today(), -14) }} />
      ),
    },
  ],
};
