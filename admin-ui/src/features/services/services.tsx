import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { Day, Decimal, fieldKinds } from "../../crud/fields";
import type { Target } from "../../crud/fields/references";
import { text as crud } from "../../crud/messages";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { editableDecimal, formatDay, formatMoney, parseDecimal } from "../../i18n/format";
import { text } from "./messages";
import { MissingPrice } from "./MissingPrice";
import { WasteCodeInput } from "./WasteCodeInput";
import { today } from "../../api/installation";
import { rowsInput } from "../../crud/form/Rows";

type Service = Api["Service"];
type Prices = Service["prices"];
const f = fieldKinds<Service>();

export const serviceTarget: Target = { resource: "services", label: common.service, name: "name" };

const describePrice = ({ price, validFrom }: Prices[number]) =>
  t(text.priceSince, { price: formatMoney(price), day: formatDay(validFrom) });

const name = f.text("name", common.name, { required: true });
const price = f.money("price", crud.price, {
  Input: undefined,
  sortable: false,
  show: (service) => (service.price === null ? <MissingPrice service={service} /> : formatMoney(service.price)),
});
const prices = f.custom("prices", text.priceList, {
  adminOnly: true,
  isWide: true,
  Input: rowsInput(text.addPrice, () => ({ price: "", validFrom: today() }), [
    ["price", crud.price, Decimal],
    ["validFrom", crud.validFrom, Day],
  ]),
  initial: () => [],
  format: (list: Prices) => list.map(describePrice).join(", "),
  toForm: (list: Prices) => list.map(({ price, validFrom }) => ({ price: editableDecimal(price), validFrom })),
  toApi: (list: Prices) => list.map(({ price, validFrom }) => ({ price: parseDecimal(price), validFrom })),
  show: (service) => service.prices.map(describePrice).join("\n"),
});
const billBy = f.choice("billBy", text.billBy, text.billedBy, {
  hint: text.billByHint,
  required: true,
  initial: () => "quantity",
});
const vatRate = f.number("vatRate", text.vatRate, { required: true, initial: () => 21, bulk: true });
const surcharge = f.money("expressSurcharge", text.expressSurcharge, { bulk: true });
const wasteCode = f.text("wasteCode", text.wasteCode, { Input: WasteCodeInput, bulk: true });
const litres = f.number("containerLitres", text.containerLitres);
const typicalKg = f.number("typicalKg", text.typicalKg, { adminOnly: true, bulk: true });
const minutes = f.number("minutes", text.minutes, { adminOnly: true, bulk: true });
const needsPickup = f.flag("needsPickup", text.needsPickup, { initial: () => true });
const isOrderable = f.flag("isOrderable", text.isOrderable, { initial: () => true, adminOnly: true, bulk: true });

export const services: Descriptor<Service> = {
  name: "services",
  labels: { list: text.list, create: text.create, empty: text.empty },
  removal: { action: crud.deactivate, consequence: text.leaves },
  hasIsActive: true,
  titleOf: (service) => service.name,
  sort: { field: "name", order: "ASC" },
  columns: [name, wasteCode, litres, billBy, price, surcharge],
  moreColumns: [vatRate, typicalKg, minutes, needsPickup, isOrderable],
  filters: [billBy, needsPickup, isOrderable],
  sections: [
    { fields: [name, wasteCode, litres, f.text("unit", text.unit), needsPickup, isOrderable] },
    { title: text.pricing, fields: [price, prices, billBy, vatRate, surcharge] },
    { title: text.planning, fields: [typicalKg, minutes] },
  ],
};
