import { Alert } from "@mui/material";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { Day, Decimal, fieldKinds, parseMoney } from "../../crud/fields";
import { rowsInput } from "../../crud/form/Rows";
import { RelatedList } from "../../crud/list/RelatedList";
import { t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import {
  dotted,
  editableDecimal,
  formatMoney,
  formatNumber,
  parseDecimal,
} from "../../i18n/format";
import { customerTarget } from "../customers/work";
import { serviceTarget } from "../services/services";
import { fromDay } from "../services/terms";
import { newYearsDay } from "./populations";

type Fee = Api["TonneFee"];
type CustomerFee = Api["CustomerFee"];
type Rate = Api["FeeRate"];
type TypedRate = Record<keyof Rate, string>;

function describeRate({ price, lowerPrice, quotaKgPerInhabitant: kg, vatRate }: Rate) {
  return dotted(
    t("villages.aTonne", { price: formatMoney(price) }),
    lowerPrice != null && t("villages.withinQuota", { price: formatMoney(lowerPrice) }),
    kg != null && t("villages.kgAnInhabitant", { kg: formatNumber(kg) }),
    `${t("invoices.vat")} ${formatNumber(vatRate)} %`,
  );
}

const datedRate = (rate: Rate) => fromDay(rate.validFrom, describeRate(rate));
const editable = (value: number | string | null) => (value == null ? "" : editableDecimal(value));
const blankRate = () => ({ validFrom: newYearsDay(), price: "", vatRate: "21" });

const f = fieldKinds<Fee>();
const name = f.text("name", "charges.description", { required: true });
const services = f.references("serviceIds", serviceTarget, {
  label: "villages.feeServices",
  required: true,
});
const rates = f.custom("rates", "villages.rates", {
  Input: rowsInput("villages.addRate", blankRate, [
    ["validFrom", "crud.validFrom", Day],
    ["price", "villages.fullRate", Decimal],
    ["lowerPrice", "villages.lowerRate", Decimal, "optional"],
    ["quotaKgPerInhabitant", "villages.quotaKg", Decimal, "optional"],
    ["vatRate", "villages.vatRate", Decimal],
  ]),
  initial: () => [blankRate()],
  isWide: true,
  toForm: (list: Rate[]) =>
    list.map((rate) => ({
      validFrom: rate.validFrom,
      price: editable(rate.price),
      lowerPrice: editable(rate.lowerPrice),
      quotaKgPerInhabitant: editable(rate.quotaKgPerInhabitant),
      vatRate: editable(rate.vatRate),
    })),
  toApi: (list: TypedRate[]) =>
    list.map((rate) => ({
      validFrom: rate.validFrom,
      price: parseMoney(rate.price),
      lowerPrice: parseMoney(rate.lowerPrice ?? "") || null,
      quotaKgPerInhabitant: parseDecimal(rate.quotaKgPerInhabitant ?? "") || null,
      vatRate: parseDecimal(rate.vatRate),
    })),
  format: (list: Rate[]) => list.map(datedRate).join("; "),
  show: (fee) => fee.rates.map((rate) => <div key={rate.validFrom}>{datedRate(rate)}</div>),
});
const currentRate = f.custom("currentRate", "villages.currentRate", {
  show: (fee) => fee.currentRate && describeRate(fee.currentRate),
});

const c = fieldKinds<CustomerFee>();
const feeTarget = { resource: "tonneFees", label: "villages.fee", name: "name" } as const;
const payer = c.reference("customerId", customerTarget, { required: true, fixed: true });
const fee = c.reference("feeId", feeTarget, { required: true, fixed: true });
const customerFeeFields = [
  payer,
  fee,
  c.day("validFrom", "crud.validFrom", { required: true, initial: () => monthStart(today()) }),
  c.day("validTo", "crud.validTo"),
  c.number("quotaTonnes", "villages.ownQuota", { hint: "villages.ownQuotaHint" }),
  c.number("usedTonnes", "villages.usedBefore", { hint: "villages.usedBeforeHint" }),
];

export const customerFees: Descriptor<CustomerFee> = {
  name: "customerFees",
  labels: {
    list: "villages.customerFees",
    create: "villages.newCustomerFee",
    empty: "villages.noCustomerFees",
  },
  removal: { action: "crud.remove", consequence: "villages.customerFeeGoes" },
  titleOf: (record) => `${record.customer.customerName} · ${record.fee.name}`,
  sort: { field: "validFrom", order: "DESC" },
  columns: customerFeeFields,
  mainFilters: [payer, fee],
  sections: [{ fields: customerFeeFields }],
};

export const tonneFees: Descriptor<Fee> = {
  name: "tonneFees",
  labels: { list: "villages.fees", create: "villages.newFee", empty: "villages.noFees" },
  removal: { action: "crud.remove", consequence: "villages.feeGoes" },
  titleOf: (record) => record.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, services, currentRate],
  sections: [{ fields: [name, services] }, { title: "villages.rates", fields: [rates] }],
  Notice: ({ record, payload }) =>
    record &&
    ("rates" in payload || "serviceIds" in payload) && (
      <Alert severity="info">{t("villages.feeReaches")}</Alert>
    ),
  panels: [
    {
      title: "villages.payers",
      Panel: ({ record }) => (
        <RelatedList descriptor={customerFees} filter={{ feeId: record.id }} />
      ),
    },
  ],
};
