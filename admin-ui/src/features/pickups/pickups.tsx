import { seesOffice } from "../../api/rights";
import { TABS, type Api } from "../../api/types";
import { shownOnly, type Descriptor, type Field } from "../../crud/descriptor";
import { fieldKinds, Line } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDayWithWeekday } from "../../i18n/format";
import { addressOf } from "../../ui/address";
import { serviceOf } from "../../ui/stops";
import { driverTarget } from "../accounts/users";
import { workFields } from "../customers/work";
import { TicketsOfPickup } from "./TicketsOfPickup";
import { AssignDriver, FollowUpFailures, PickupActions, SetStates } from "./actions";
import { Arrival, mayBeOnItsWay } from "./Arrival";
import { History } from "./History";
import { NotCarriedByChosenDriver } from "./NotCarried";
import { PickupTabs } from "./PickupTabs";
import { Review } from "./Review";
import { StateTags } from "./StateTags";

type Pickup = Api["Pickup"];
const f = fieldKinds<Pickup>();
const { customer, place, service: anyService } = workFields<Pickup>();

const service: Field<Pickup> = {
  ...anyService,
  show: (pickup) => (
    <>
      {pickup.skipAction && <Tag label={t(`skipJobs.actions.${pickup.skipAction}`)} tone="info" />}
      {anyService.show?.(pickup)}
    </>
  ),
};
const skipAction = f.choice("skipAction", "skips.job", "skipJobs.actions");

const date = f.day("date", "common.date", {
  required: true,
  bulk: true,
  isUnbroken: true,
  show: (pickup) => formatDayWithWeekday(pickup.date),
});
const quantity = f.number("quantity", "common.quantity", {
  required: true,
  bulk: true,
  when: (_, pickup) => !pickup?.skipAction,
});
const state = f.choice("state", "pickups.state", "states", {
  show: (pickup) => (
    <>
      <StateTags {...pickup} />
      {pickup.missedBins > 0 && (
        <Tag label={t("common.missedBins", { count: pickup.missedBins })} tone="warning" />
      )}
    </>
  ),
});
const kind = f.choice("kind", "pickups.kind", "kinds");
const note = f.note("note", "pickups.driverNote", { shownIf: seesOffice, bulk: true });
const assigned = f.reference("driverId", driverTarget, { shownIf: seesOffice, isUnbroken: true });
const driver: Field<Pickup> = {
  ...assigned,
  show: (pickup) =>
    assigned.show?.(pickup) ??
    (pickup.state === "planned" && <Tag label={t("pickups.unassigned")} tone="warning" />),
};
const outcome = [
  f.instant("reportedAt", "pickups.reportedAt"),
  f.choice("reason", "pickups.reason", "reasons"),
  f.number("reportedQuantity", "pickups.reportedQuantity"),
  f.number("missedBins", "villages.exceptions", { show: (pickup) => pickup.missedBins || null }),
  f.number("weightKg", "common.weight"),
  f.text("skipNumber", "skips.brought"),
].map(shownOnly);
const address = f.custom("address", "crud.street", {
  show: (pickup) => addressOf(pickup.pickupPlace),
});
const origins = [
  f.link("skipHireId", "pickups.origin", "skipHires", "skips.hire"),
  f.link("serviceUsingId", "pickups.origin", "serviceUsings", "pickups.order"),
  f.link("servicePlanId", "pickups.origin", "servicePlans", "pickups.plan"),
];
const origin = f.custom("origin", "pickups.origin", {
  show: (pickup) => origins.map((link) => link.show!(pickup)).find(Boolean),
});

const arrival = f.custom("arrival", "routing.arrival", {
  show: (pickup) => mayBeOnItsWay(pickup) && <Arrival pickup={pickup} />,
});

const tickets = f.custom("tickets", "charges.tickets", {
  show: (pickup) => pickup.state === "done" && <TicketsOfPickup id={pickup.id} />,
  shownIf: seesOffice,
});

const review = f.custom("review", "pickups.needsReview", {
  shownIf: seesOffice,
  isWide: true,
  show: (pickup) => pickup.needsReview && <Review id={pickup.id} />,
});

export const pickups: Descriptor<Pickup> = {
  name: "pickups",
  labels: { list: "common.pickups", empty: "pickups.empty" },
  titleOf: (pickup) => `${pickup.pickupPlace.name} · ${serviceOf(pickup)}`,
  sort: { field: "date", order: "ASC" },
  defaultFilter: { tab: TABS.TODAY },
  AboveList: PickupTabs,
  columns: [date, place, customer, service, quantity, driver, state],
  moreColumns: [address, kind, skipAction, note, ...outcome],
  mainFilters: [driver, state],
  filters: [
    customer,
    place,
    service,
    kind,
    skipAction,
    ...f.periodFilters(),
    f.flagFilter("isUnassigned", "pickups.unassigned", { shownIf: seesOffice }),
    f.choice("reason", "pickups.reason", "reasons"),
    f.custom("wasteCode", "services.wasteCode", { Input: Line }),
    f.flagFilter("isExpress", "common.express"),
    f.flagFilter("isOverdue", "pickups.overdue"),
    f.flagFilter("needsReview", "pickups.needsReview", { shownIf: seesOffice }),
  ],
  sections: [
    {
      fields: [
        review,
        date,
        arrival,
        ...[state, customer, place, address, service].map(shownOnly),
        quantity,
        driver,
        shownOnly(kind),
        origin,
        ...outcome,
        tickets,
        note,
      ],
    },
  ],
  Notice: ({ record }) => record && <NotCarriedByChosenDriver which={{ pickupIds: [record.id] }} />,
  bulkActions: [AssignDriver, SetStates, FollowUpFailures],
  Actions: PickupActions,
  panels: [{ title: "pickups.history", Panel: History }],
};
