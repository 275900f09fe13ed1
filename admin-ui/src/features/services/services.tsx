import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor, Values } from "../../crud/descriptor";
import { Day, fieldKinds, parseMoney } from "../../crud/fields";
import type { Target } from "../../crud/fields/references";
import { apiValue } from "../../crud/form/payload";
import { rowsInput } from "../../crud/form/Rows";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { dotted, editableDecimal, formatDay } from "../../i18n/format";
import { MissingPrice } from "./MissingPrice";
import { ListPriceInput } from "./PriceInput";
import { bulkRepricing } from "./Repricing";
import { ServiceChangeNotice, ServiceNotice } from "./serviceNotices";
import { skipRateFields, SkipRatesNote } from "./skipRates";
import {
  bulkEffectiveFrom,
  describeTimeline,
  effectiveFromField,
  fromDay,
  isScheduled,
  scheduledChanges,
} from "./terms";
import { ScheduledChanges, TermsOverTime } from "./TermsOverTime";
import { formatPrice, isByTicket } from "./tonnePrices";
import { WasteCodeInput } from "./WasteCodeInput";

type Service = Api["Service"];
type Prices = Service["prices"];
const f = fieldKinds<Service>();

export const serviceTarget: Target = {
  resource: "services",
  label: "common.service",
  name: "name",
};

const describePrice = ({ price, validFrom }: Prices[number], isByTheTonne = false) =>
  t("services.priceSince", { price: formatPrice(price, isByTheTonne), day: formatDay(validFrom) });

/** Typing over a price that has started would reprice earlier work, so the plain way is a new row. */
const describeStarted = ({ price, validFrom }: Prices[number], service: Values) =>
  validFrom < today() &&
  describePrice({ price: parseMoney(price), validFrom }, isByTicket(service));

const isZero = (rate: unknown) => rate !== null && Number(rate) === 0;
const isEverExempt = (service: Service) =>
  isZero(service.vatRate) ||
  service.terms.some((each) => isScheduled(each) && isZero(each.vatRate));

/** Of its list price or its terms, whichever comes first. Customers are not given the price list. */
function describeNextChange(service: Service) {
  const { prices = [], terms } = service;
  const rises = prices
    .filter(({ validFrom }) => validFrom > today())
    .map(({ validFrom, price }) => ({
      day: validFrom,
      what: `${t("crud.price")}: ${formatPrice(price, isByTicket(service))}`,
    }));
  const changes = [...rises, ...scheduledChanges(termFields, terms)];
  const [first] = changes.map(({ day }) => day).sort();
  return (
    first &&
    fromDay(first, dotted(...changes.filter(({ day }) => day === first).map(({ what }) => what)))
  );
}

const name = f.text("name", "common.name", { required: true });
const price = f.money("price", "crud.price", {
  Input: undefined,
  sortable: false,
  show: (service) =>
    service.price === null ? (
      <MissingPrice service={service} />
    ) : (
      formatPrice(service.price, isByTicket(service))
    ),
});
const prices = f.custom("prices", "services.priceList", {
  shownIf: seesOffice,
  isWide: true,
  Input: rowsInput(
    "services.addPrice",
    () => ({ price: "", validFrom: today() }),
    [
      ["price", "crud.price", ListPriceInput],
      ["validFrom", "crud.validFrom", Day],
    ],
    describeStarted,
  ),
  initial: () => [],
  format: (list: Prices, service?: Service) =>
    list.map((each) => describePrice(each, isByTicket(service))).join(", "),
  toForm: (list: Prices) =>
    list.map(({ price, validFrom }) => ({ price: editableDecimal(price), validFrom })),
  toApi: (list: Prices) =>
    list.map(({ price, validFrom }) => ({ price: parseMoney(price), validFrom })),
  show: (service) =>
    service.prices.map((each) => describePrice(each, isByTicket(service))).join("\n"),
});
const dated = { bulk: true, bulkWith: bulkEffectiveFrom };
const billBy = f.choice("billBy", "services.billBy", "services.billedBy", {
  required: true,
  initial: () => "quantity",
  when: (values: Values) => !values.isSkip,
});
const weightFrom = f.choice("weightFrom", "services.weightFrom", "services.weighedBy", {
  required: true,
  initial: () => "driver",
  hint: "services.weightFromHint",
  when: (values: Values) => values.billBy === "weight",
  show: ({ billBy, weightFrom }) => billBy === "weight" && t(`services.weighedBy.${weightFrom}`),
});
const vatRate = f.percent("vatRate", "services.vatRate", {
  ...dated,
  required: true,
  initial: () => 21,
});
const surcharge = f.money("expressSurcharge", "services.expressSurcharge", {
  ...dated,
  when: (values: Values) => !values.isSkip,
});
const wasteCode = f.text("wasteCode", "services.wasteCode", { ...dated, Input: WasteCodeInput });
const basicTerms = [billBy, weightFrom, vatRate, surcharge, wasteCode];
const skipRates = skipRateFields<Service>({ when: (values) => !!values.isSkip });
const termFields = [...basicTerms, ...skipRates];
const effectiveFrom = effectiveFromField<Service>("services.effectiveHint");
const terms = f.custom("terms", "terms.overTime", {
  format: (timeline: Service["terms"]) => describeTimeline(termFields, timeline),
});
const nextTerms = f.custom("nextTerms", "terms.nextChange", { show: describeNextChange });
const ofAccountant = { hint: "services.asInPohoda", shownIf: seesOffice, bulk: true } as const;
const postings = [
  f.text("postingCode", "services.postingCode", ofAccountant),
  f.text("costCentre", "services.costCentre", ofAccountant),
];
const vatExemption = f.text("vatExemption", "services.vatExemption", {
  hint: "services.vatExemptionHint",
  required: true,
  shownIf: seesOffice,
  when: (values: Values, service) =>
    isZero(apiValue(vatRate, values.vatRate)) || (!!service && isEverExempt(service)),
  show: (service) =>
    service.vatExemption ??
    (isEverExempt(service) && <Tag label={t("services.missing")} tone="warning" />),
});
const litres = f.number("containerLitres", "services.containerLitres");
const typicalKg = f.number("typicalKg", "services.typicalKg", { shownIf: seesOffice, bulk: true });
const minutes = f.number("minutes", "services.minutes", { shownIf: seesOffice, bulk: true });
const needsPickup = f.flag("needsPickup", "services.needsPickup", { initial: () => true });
const isSkip = f.flag("isSkip", "skips.isSkip", { initial: () => false, hint: "skips.isSkipHint" });
const standingDays = f.number("standingDays", "skips.standingDays", {
  required: true,
  initial: () => 14,
  shownIf: seesOffice,
  when: (values) => !!values.isSkip,
  show: (service) => service.isSkip && service.standingDays,
});
const isOrderable = f.flag("isOrderable", "services.isOrderable", {
  initial: () => true,
  shownIf: seesOffice,
  bulk: true,
});

export const services: Descriptor<Service> = {
  name: "services",
  labels: { list: "services.list", create: "services.create", empty: "services.empty" },
  removal: { action: "crud.deactivate", consequence: "services.leaves" },
  hasIsActive: true,
  titleOf: (service) => service.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, wasteCode, litres, billBy, price, surcharge, nextTerms],
  moreColumns: [...postings, vatRate, typicalKg, minutes, needsPickup, isOrderable],
  filters: [isSkip, billBy, needsPickup, isOrderable],
  sections: [
    {
      fields: [
        name,
        litres,
        f.text("unit", "services.unit"),
        needsPickup,
        isOrderable,
        isSkip,
        standingDays,
      ],
    },
    { title: "services.pricing", fields: [price, prices] },
    {
      title: "services.terms",
      fields: [...termFields, vatExemption, effectiveFrom, terms],
      Extra: ({ record }) => (
        <>
          <SkipRatesNote text="skipRates.ofService" />
          <ScheduledChanges fields={termFields} timeline={record?.terms} />
        </>
      ),
    },
    { title: "services.accounting", fields: postings },
    { title: "services.planning", fields: [typicalKg, minutes] },
  ],
  Notice: ServiceNotice,
  BulkNotice: bulkRepricing("serviceTerms", termFields),
  Details: ({ record }) => (
    <TermsOverTime
      resource="services"
      record={record}
      fields={record.isSkip ? [...basicTerms, ...skipRateFields<Service>()] : basicTerms}
      Notice={ServiceChangeNotice}
    />
  ),
};
