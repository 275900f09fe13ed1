import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatMoney, formatNumber } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { workFields } from "../customers/work";
import { TicketsOfPickup } from "../pickups/TicketsOfPickup";
import { formatPrice } from "../services/tonnePrices";
import { ChargeActions, kindOf, reason } from "./adjustments";
import { ChargeTotal } from "./ChargeTotal";
import { inTonnes, skipUnitsOf } from "./skipUnits";

type Charge = Api["Charge"];
const f = fieldKinds<Charge>();
const { customer, place, service, titleOf } = workFields<Charge>();

const awaitsWeighing = ({ isByTicket, billedKg, unitPrice }: Charge) =>
  isByTicket && billedKg === null && unitPrice !== null;

/** What its unit price is multiplied by. */
function unitsOf(charge: Charge) {
  if (charge.skipHireId) return skipUnitsOf(charge);
  if (charge.billedKg !== null) return inTonnes(charge.billedKg);
  const units = charge.quantity ?? (charge.isDifference ? null : charge.inhabitants);
  return units !== null && formatNumber(units);
}

const date = f.day("date", "common.date", { required: true, initial: today, isUnbroken: true });
const kind = f.choice("kind", "charges.kind", "charges.kinds", { show: kindOf });
const quantity = f.number("quantity", "common.quantity", {
  initial: () => 1,
  show: unitsOf,
});
const unitPrice = f.money("unitPrice", "charges.unitPrice", {
  required: true,
  hint: "charges.discountHint",
  show: ({ unitPrice, isByTicket }) => unitPrice && formatPrice(unitPrice, isByTicket),
});
const priceSource = f.choice("priceSource", "charges.priceSource", "charges.sources");
const weight = f.number("weightKg", "common.weight");
const inhabitants = f.number("inhabitants", "villages.inhabitants");
const billedKg = f.number("billedKg", "charges.billedKg");
const tickets = f.custom("tickets", "charges.tickets", {
  show: ({ tickets, pickupId }) =>
    tickets && pickupId && seesOffice() ? <TicketsOfPickup id={pickupId} /> : tickets?.join(", "),
});
const description = f.text("description", "charges.description");
const billOn = f.day("billOn", "charges.billOn");
const invoice = f.link("invoiceId", "charges.invoice", "invoices", "charges.invoiced");
const amount = f.money("amount", "charges.amount", {
  show: (charge) =>
    charge.isWaived ? (
      <Tag label={t("charges.waived")} />
    ) : charge.amount === null ? (
      <Tag
        label={t(awaitsWeighing(charge) ? "charges.unweighed" : "charges.unpriced")}
        tone="warning"
      />
    ) : (
      formatMoney(charge.amount)
    ),
});
// In the order in which they say most.
const origins = [
  f.link("pickupId", "pickups.origin", "pickups", "usings.pickup"),
  f.link("serviceUsingId", "pickups.origin", "serviceUsings", "pickups.order"),
  f.link("servicePlanId", "pickups.origin", "servicePlans", "pickups.plan"),
];
const origin = f.custom("origin", "pickups.origin", {
  show: (charge) => origins.map((link) => link.show!(charge)).find(Boolean),
});

export const charges: Descriptor<Charge> = {
  name: "charges",
  labels: { list: "charges.list", create: "charges.create", empty: "charges.empty" },
  titleOf,
  sort: { field: "date", order: "DESC" },
  columns: [date, customer, place, service, kind, quantity, priceSource, amount],
  moreColumns: [weight, billedKg, unitPrice, billOn, description, reason],
  mainFilters: [customer, ...f.periodFilters()],
  filters: [
    place,
    service,
    f.reference("driverId", driverTarget, { shownIf: seesOffice }),
    f.flagFilter("hasDriver", "charges.hasDriver", { shownIf: seesOffice }),
    kind,
    f.flagFilter("isUnpriced", "charges.unpriced"),
    f.flagFilter("isUnweighed", "charges.unweighed"),
    f.flagFilter("isWaived", "charges.waived"),
    f.flagFilter("isInvoiced", "charges.invoiced"),
    f.flagFilter("isBillable", "charges.isBillable", { shownIf: seesOffice }),
    f.flagFilter("isNegative", "charges.isNegative"),
  ],
  sections: [
    {
      fields: [
        date,
        customer,
        place,
        service,
        quantity,
        unitPrice,
        description,
        ...[
          kind,
          inhabitants,
          weight,
          billedKg,
          tickets,
          priceSource,
          amount,
          billOn,
          origin,
          invoice,
        ].map(shownOnly),
        reason,
      ],
    },
  ],
  AboveList: ChargeTotal,
  Actions: ChargeActions,
};
