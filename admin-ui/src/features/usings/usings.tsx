import { Button } from "@mui/material";
import { Link } from "react-router";
import { today } from "../../api/installation";
import { can, hasPermission, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { editableDecimal, formatDayWithWeekday } from "../../i18n/format";
import { workFields } from "../customers/work";
import { StateTag, StateTags } from "../pickups/StateTags";
import { agreedPrice } from "../services/PriceInput";
import { OrderCost } from "./OrderCost";
import { OrderPage } from "./OrderPage";
import { Quote } from "./Quote";

type Using = Api["ServiceUsing"];
const f = fieldKinds<Using>();
const { customer, place, service, titleOf } = workFields<Using>({ isSkip: false });

const date = f.day("date", "common.date", {
  required: true,
  bulk: true,
  initial: () => addDays(today(), 1),
  isUnbroken: true,
  show: (using) => formatDayWithWeekday(using.date),
});
const quantity = f.number("quantity", "common.quantity", {
  required: true,
  initial: () => 1,
  bulk: true,
});
const price = agreedPrice(
  f.money("price", "plans.ownPrice", {
    hint: "plans.ownPriceHint",
    shownIf: seesOffice,
    bulk: true,
  }),
);
const isExpress = f.flag("isExpress", "common.express", {
  hint: "usings.expressHint",
  initial: () => false,
  show: undefined,
});
const note = f.note("note", "common.note", { hint: "usings.noteHint" });
const state = f.custom("state", "pickups.state", {
  show: ({ state, date, isExpress, isCancelled, pickupId }) =>
    state ? (
      <StateTags {...{ state, date, isExpress }} id={pickupId ?? undefined} />
    ) : (
      isCancelled && <StateTag state="cancelled" />
    ),
});
const cost = f.custom("cost", "usings.cost", {
  isNumeric: true,
  isUnbroken: true,
  show: (using) => !using.isCancelled && <OrderCost {...using} />,
});
const pickup = f.link("pickupId", "usings.pickup", "pickups", "pickups.show");

function OrderAgain({
  record: { customerId, pickupPlaceId, serviceId, quantity, note },
}: {
  record: Using;
}) {
  if (!can("create", "serviceUsings")) return null;
  const order = { customerId, pickupPlaceId, serviceId, quantity: editableDecimal(quantity), note };
  return (
    <Button component={Link} to={pathTo.create("serviceUsings", order)} variant="outlined">
      {t("usings.again")}
    </Button>
  );
}

export const usings: Descriptor<Using> = {
  name: "serviceUsings",
  labels: { list: "usings.list", create: "usings.create", empty: "usings.empty" },
  removal: {
    action: "usings.cancel",
    consequence: "usings.cancels",
    applies: (using) => !using.isCancelled && (hasPermission("schedule") || using.date > today()),
  },
  CreatePage: can("orderable", "serviceUsings") ? OrderPage : undefined,
  Actions: OrderAgain,
  titleOf,
  sort: { field: "date", order: "DESC" },
  columns: [date, place, customer, service, quantity, cost, state],
  moreColumns: [price, note],
  mainFilters: [customer],
  filters: [
    place,
    service,
    ...f.periodFilters(),
    isExpress,
    f.flagFilter("isCancelled", "states.cancelled"),
  ],
  sections: [
    {
      fields: [
        customer,
        place,
        service,
        date,
        quantity,
        price,
        cost,
        isExpress,
        state,
        pickup,
        note,
      ],
      Extra: Quote,
    },
  ],
};
