import { today } from "../../api/installation";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor, Field } from "../../crud/descriptor";
import { Day, fieldKinds, Flag, Line } from "../../crud/fields";
import { rowsInput } from "../../crud/form/Rows";
import { RelatedList } from "../../crud/list/RelatedList";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { dotted, formatDay, formatWeekday } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { workFields } from "../customers/work";
import { pickups } from "../pickups/pickups";
import { PlanPositions, PlanRounds } from "./PlanRounds";
import { bulkRepricing } from "../services/Repricing";
import {
  bulkEffectiveFrom,
  describeChange,
  describeTimeline,
  effectiveFromField,
  fromDay,
} from "../services/terms";
import { ScheduledChanges, TermsOverTime } from "../services/TermsOverTime";
import { agreedPrice, pricedFor } from "../services/PriceInput";
import { MissingPopulation } from "../villages/MissingPopulation";
import { BillFromInput } from "./BillFromInput";
import { FeeInput } from "./FeeInput";
import { PlanChangeNotice, PlanEndNotice, PlanNotice, Stopped } from "./planNotices";
import { isChargedByTime, PRICES } from "./prices";
import { joinRounds, RoundSuggestions } from "./RoundSuggestions";
import { asKind, sentenceOf } from "./rules";
import { RulesInput } from "./RulesInput";
import { showWeekdayDrivers, WeekdayDriversInput } from "./WeekdayDrivers";
import { WeekdayInput } from "./WeekdayInput";
import { YearPreview } from "./YearPreview";

type Plan = Api["ServicePlan"];
const f = fieldKinds<Plan>();
const { customer, place, service, titleOf } = workFields<Plan>({ isSkip: false });
const dated = { sortable: false, bulk: true, bulkWith: bulkEffectiveFrom };

/** The API's own fields are the latest terms, which may be scheduled ones. People work with today's. */
function asOfToday(plan: Plan): Plan {
  const { rules, quantity, billing } = plan.currentTerms;
  const prices = Object.fromEntries(PRICES.map((name) => [name, plan.currentTerms[name]]));
  return { ...plan, ...prices, rules, quantity, billing };
}

const todays = (field: Field<Plan>): Field<Plan> => ({
  ...field,
  show: (plan) => field.show?.(asOfToday(plan)),
});

const describePauses = (list: Plan["pauses"]) =>
  list
    .toSorted((a, b) => a.from.localeCompare(b.from))
    .map(({ from, to }) => `${formatDay(from)} – ${formatDay(to)}`)
    .join(", ");

const rules = f.custom("rules", "plans.frequency", {
  Input: RulesInput,
  initial: () => [asKind("week")],
  isWide: true,
  format: sentenceOf,
  show: (plan) => (
    <>
      {plan.isEnded && <Tag label={t("plans.ended")} />}
      {!plan.isEnded && plan.stoppedBy && <Tag label={t("plans.stopped")} tone="warning" />}
      {sentenceOf(plan.currentTerms.rules)}
    </>
  ),
});
const quantity = todays(
  f.number("quantity", "common.quantity", { ...dated, required: true, initial: () => 1 }),
);
const price = todays(
  agreedPrice(f.money("price", "plans.ownPrice", { ...dated, hint: "plans.ownPriceHint" })),
);
const fee = { ...dated, Input: FeeInput };
const fees = [
  f.money("monthlyFee", "plans.monthlyFee", { ...fee, hint: "plans.monthlyFeeHint" }),
  f.money("quarterlyFee", "plans.quarterlyFee", { ...fee, hint: "plans.longerFeeHint" }),
  f.money("yearlyFee", "plans.yearlyFee", { ...fee, hint: "plans.longerFeeHint" }),
].map(todays);
const billing = f.choice("billing", "plans.billing", "plans.billings", {
  ...dated,
  required: true,
  initial: () => "monthlyInArrears",
  usual: "monthlyInArrears",
  hint: "plans.billingHint",
  show: ({ currentTerms }) =>
    isChargedByTime(currentTerms) && t(`plans.billings.${currentTerms.billing!}`),
});
const villagePrices = [
  f.money("pricePerInhabitant", "villages.perInhabitant", {
    ...dated,
    hint: "villages.perInhabitantHint",
  }),
  f.money("pricePerTonne", "villages.perTonne", { ...dated, hint: "villages.perTonneHint" }),
].map(todays);
const prices = [price, ...fees, billing, ...villagePrices];
const termFields = [rules, quantity, ...prices];
const validFrom = f.day("validFrom", "crud.validFrom", { required: true, initial: today });
const validTo = f.day("validTo", "crud.validTo", { bulk: true });
const billFrom = f.day("billFrom", "plans.billFrom", {
  Input: BillFromInput,
  hint: "plans.billFromHint",
  shownIf: seesOffice,
  bulk: true,
});
const driver = f.reference("driverId", driverTarget, {
  hint: "plans.driverHint",
  shownIf: seesOffice,
  bulk: true,
});
const inRounds = [
  f.custom("round", "rounds.one", {
    shownIf: seesOffice,
    show: (plan) => <PlanRounds id={plan.id} />,
  }),
  f.custom("roundOrder", "rounds.orderIn", {
    shownIf: seesOffice,
    show: (plan) => <PlanPositions id={plan.id} />,
  }),
];
const isDayFixed = f.flag("isDayFixed", "plans.isDayFixed", {
  hint: "plans.isDayFixedHint",
  shownIf: seesOffice,
  bulk: true,
});
const note = f.note("note", "common.note", { shownIf: seesOffice, bulk: true });
const externalId = f.text("externalId", "crud.externalId", { shownIf: seesOffice });
const effectiveFrom = effectiveFromField<Plan>("plans.effectiveHint");
const terms = f.custom("terms", "terms.overTime", {
  format: (timeline: Plan["terms"], plan?: Plan) =>
    describeTimeline(pricedFor(plan?.service, termFields), timeline),
});
const nextTerms = f.custom("nextTerms", "terms.nextChange", {
  show: ({ currentTerms, nextTerms: next, service }) =>
    next &&
    fromDay(next.effectiveFrom, describeChange(pricedFor(service, termFields), next, currentTerms)),
});
const fillPast = f.custom("fillPast", "plans.fillPast", {
  Input: Flag,
  hint: "plans.fillPastHint",
  when: ({ validFrom }) => !!validFrom && String(validFrom) < today(),
});
const pauses = f.custom("pauses", "plans.pauses", {
  Input: rowsInput("plans.addPause", () => ({ from: today(), to: addDays(today(), 13) }), [
    ["from", "common.from", Day],
    ["to", "common.to", Day],
  ]),
  initial: () => [],
  toForm: (list: Plan["pauses"]) => list.map(({ from, to }) => ({ from, to })),
  isWide: true,
  format: describePauses,
  show: (plan) => describePauses(plan.pauses),
});
const weekdayDrivers = f.custom("weekdayDrivers", "plans.weekdayDrivers", {
  Input: WeekdayDriversInput,
  initial: () => ({}),
  shownIf: seesOffice,
  isWide: true,
  format: (names: Record<string, string>) =>
    Object.entries(names)
      .map(([day, name]) => `${formatWeekday(Number(day), "long")} ${name}`)
      .join(", "),
  show: (plan) => showWeekdayDrivers(plan.weekdayDrivers),
});
const suggestedRounds = f.custom("rounds", "week.suggested", {
  Input: RoundSuggestions,
  local: true,
  isWide: true,
  shownIf: () => can("suggest", "rounds"),
  when: (_, plan) => !plan,
});
const roundTarget = {
  resource: "rounds",
  label: "rounds.one",
  name: "name",
  describe: (round: Api["Round"]) =>
    dotted(formatWeekday(round.weekday), round.name, round.vehicle?.name),
} as const;
const weekFilters = [
  f.custom("weekday", "rounds.weekday", { Input: WeekdayInput }),
  f.custom("city", "crud.city", { Input: Line }),
  f.reference("roundId" as never, roundTarget),
].map((filter) => ({ ...filter, shownIf: seesOffice }));

export const plans: Descriptor<Plan> = {
  name: "servicePlans",
  labels: { list: "plans.list", create: "plans.create", empty: "plans.empty" },
  removal: {
    action: "plans.end",
    consequence: "plans.ends",
    applies: (plan) => !plan.isEnded,
    Notice: PlanEndNotice,
  },
  titleOf,
  sort: { field: "pickupPlaceId", order: "ASC" },
  columns: [place, customer, service, rules, quantity, driver, nextTerms],
  moreColumns: [...prices, validFrom, validTo, billFrom, pauses, ...inRounds, note, externalId],
  defaultFilter: { isEnded: false },
  mainFilters: [customer, service, f.flagFilter("isEnded", "plans.ended")],
  filters: [
    place,
    ...weekFilters,
    driver,
    isDayFixed,
    f.flagFilter("isStopped", "plans.stopped", { shownIf: seesOffice }),
  ],
  sections: [
    {
      fields: [customer, place, service, effectiveFrom],
      Extra: ({ record }) => (
        <ScheduledChanges
          fields={pricedFor(record?.service, termFields)}
          timeline={record?.terms}
        />
      ),
    },
    {
      title: "plans.schedule",
      fields: [rules, suggestedRounds, validFrom, validTo, fillPast, isDayFixed, pauses],
      Extra: YearPreview,
    },
    { title: "plans.terms", fields: [quantity, ...prices, billFrom, terms] },
    { title: "plans.crew", fields: [driver, ...inRounds, externalId, weekdayDrivers, note] },
  ],
  toForm: asOfToday,
  // With a date, the server takes every term that it is sent as meant, even one that equals a scheduled value.
  completePayload: (payload, _, plan) =>
    plan && termFields.some(({ source }) => source in payload)
      ? { effectiveFrom: today(), ...payload }
      : payload,
  afterCreate: joinRounds,
  Notice: PlanNotice,
  BulkNotice: bulkRepricing("plan", prices),
  Banner: ({ record }) => (
    <>
      <Stopped record={record} />
      <MissingPopulation plan={record} />
    </>
  ),
  Details: ({ record }) => (
    <TermsOverTime
      resource="servicePlans"
      record={record}
      fields={pricedFor(record.service, termFields)}
      Notice={PlanChangeNotice}
    />
  ),
  panels: [
    {
      title: "common.pickups",
      Panel: ({ record }) => (
        <RelatedList
          descriptor={pickups}
          filter={{ servicePlanId: record.id, fromDate: addDays(today(), -14) }}
        />
      ),
    },
  ],
};
