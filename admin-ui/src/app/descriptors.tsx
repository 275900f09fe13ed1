import { Box, Stack } from "@mui/material";
import { today } from "../api/installation";
import { can } from "../api/rights";
import type { Api } from "../api/types";
import { isAvailable, type Descriptor, type Stored, type Values } from "../crud/descriptor";
import { RelatedList } from "../crud/list/RelatedList";
import { administrators, customerLogins, drivers } from "../features/accounts/users";
import { ChargeFailedTrip } from "../features/billing/adjustments";
import { YearCalendar } from "../features/calendar/YearCalendar";
import { invoices } from "../features/invoices/invoices";
import { InvoiceActions } from "../features/invoices/actions";
import { Account } from "../features/payments/Account";
import { OwnStatementButton } from "../features/payments/AccountStatement";
import { OverdueNotice } from "../features/customers/Overdue";
import { reminders } from "../features/debts/reminders";
import { payments } from "../features/payments/payments";
import { Recording } from "../features/payments/Recording";
import { mails } from "../features/mail/mails";
import { wasteCodes } from "../features/waste/wasteCodes";
import { weighings } from "../features/weighings/weighings";
import { charges } from "../features/billing/charges";
import { raisePrices } from "../features/billing/raisePrices";
import { Complain, complaints } from "../features/complaints/complaints";
import { customerPlaces } from "../features/customers/customerPlaces";
import { customers } from "../features/customers/customers";
import { PersonalData } from "../features/customers/PersonalData";
import { offers } from "../features/customers/offers";
import { DuplicateNotice } from "../features/desk/CallerSection";
import { MergeButton } from "../features/desk/MergeButton";
import { NewCallerButton, OrderButton, takesOrders } from "../features/desk/OrderButtons";
import { Overview } from "../features/desk/Overview";
import { bugReports } from "../features/feedback/bugReports";
import { absences } from "../features/fleet/absences";
import { depots } from "../features/fleet/depots";
import { vehicles } from "../features/fleet/vehicles";
import { disposalPrices, vehicleCosts } from "../features/margins/rates";
import { PickupActions } from "../features/pickups/actions";
import { pickups } from "../features/pickups/pickups";
import { places } from "../features/places/places";
import { closures } from "../features/plans/closures";
import { plans } from "../features/plans/plans";
import { rounds } from "../features/rounds/rounds";
import { services } from "../features/services/services";
import { skipHires } from "../features/skips/hires";
import { skipStocks } from "../features/skips/stocks";
import { Breakdown } from "../features/statistics/Breakdown";
import { Totals } from "../features/statistics/Totals";
import { usings } from "../features/usings/usings";
import { binExceptions, ExceptionsOfPickup } from "../features/villages/binExceptions";
import { customerFees, tonneFees } from "../features/villages/fees";
import { populations } from "../features/villages/populations";
import { VillagePanel } from "../features/villages/VillagePanel";
import { monthEnd, monthStart } from "../i18n/days";

type Panel = NonNullable<Descriptor["panels"]>[number];

/** A tab that lists another entity's records whose `field` points at this one. */
function related(
  descriptor: Descriptor,
  field: string,
  title = descriptor.labels.list,
  more: () => Values = () => ({}),
): Panel {
  return {
    title,
    shownIf: () => isAvailable(descriptor),
    Panel: ({ record }) => (
      <RelatedList
        descriptor={descriptor}
        filter={{ [field]: record.id, ...more() }}
        newValues={{ [field]: record.id }}
      />
    ),
  };
}

function Costs({ record }: { record: Stored }) {
  const filter = {
    customerId: record.id,
    fromDate: monthStart(today(), -11),
    toDate: monthEnd(today()),
  };
  return (
    <Stack>
      <Box sx={{ p: 2 }}>
        <Totals filter={filter} />
      </Box>
      <Breakdown filter={filter} groups={["month"]} />
    </Stack>
  );
}

const ahead = (field: string) => related(pickups, field, undefined, () => ({ fromDate: today() }));
const work = (field: string) => [
  related(plans, field, "plans.short"),
  related(usings, field, "usings.short"),
  ahead(field),
];

/** Features do not know those above them, so the tabs that span features are added here. */
const spanning = new Map<Descriptor, Panel[]>([
  [invoices, [related(payments, "invoiceId"), related(reminders, "invoiceId")]],
  [
    customers,
    [
      related(places, "customerId"),
      ...work("customerId"),
      related(customerLogins, "customerId", "accounts.logins"),
      related(offers, "customerId"),
      related(invoices, "customerId"),
      { title: "payments.account", Panel: Account, shownIf: () => isAvailable(payments) },
      related(reminders, "customerId"),
      related(skipHires, "customerId"),
      { title: "villages.village", Panel: VillagePanel },
      { title: "app.costs", Panel: Costs, shownIf: () => can("read", "statistics") },
      {
        title: "customers.personalData",
        Panel: PersonalData,
        shownIf: () => can("export", "privacy"),
      },
    ],
  ],
  [
    places,
    [
      ...work("pickupPlaceId"),
      { title: "calendar.yearCalendar", Panel: YearCalendar },
      related(customerPlaces, "pickupPlaceId", "customers.list"),
      related(skipHires, "pickupPlaceId"),
    ],
  ],
  [services, [related(offers, "serviceId"), related(plans, "serviceId", "plans.short")]],
  [
    drivers,
    [
      ahead("driverId"),
      related(rounds, "driverId"),
      related(plans, "driverId", "plans.short"),
      related(absences, "driverId"),
    ],
  ],
  [depots, [related(disposalPrices, "depotId")]],
  [vehicles, [related(vehicleCosts, "vehicleId")]],
  [
    pickups,
    [
      related(charges, "pickupId"),
      related(complaints, "pickupId"),
      { title: "villages.exceptions", Panel: ExceptionsOfPickup },
    ],
  ],
]);

function AllPickupActions({ record }: { record: Api["Pickup"] }) {
  return (
    <>
      <PickupActions record={record} />
      <Complain pickup={record} />
      <ChargeFailedTrip pickup={record} />
    </>
  );
}

function AllInvoiceActions({ record }: { record: Api["Invoice"] }) {
  const { customerId, balance } = record;
  return (
    <>
      {balance && <Recording {...{ customerId, balance }} invoice={record} />}
      <InvoiceActions record={record} />
    </>
  );
}

const spanningActions = new Map<Descriptor, Descriptor["Actions"]>([
  [pickups, AllPickupActions],
  [invoices, AllInvoiceActions],
]);

const frontDesk: Partial<Descriptor<Api["Customer"]>> = {
  Overview,
  Notice: DuplicateNotice,
  Actions: MergeButton,
  MainAction: takesOrders() ? OrderButton : undefined,
  ListActions: NewCallerButton,
};

const ordered: Descriptor[] = [usings, skipHires, plans];

function warningOfDebt({ Notice }: Descriptor): Descriptor["Notice"] {
  return function OrderNotice(props) {
    return (
      <>
        {!props.record && <OverdueNotice customerId={props.payload.customerId} />}
        {Notice && <Notice {...props} />}
      </>
    );
  };
}

function withOwnStatement({ ListActions }: Descriptor) {
  return function AccountActions() {
    return (
      <>
        <OwnStatementButton />
        {ListActions && <ListActions />}
      </>
    );
  };
}

const ofAccount: Descriptor[] = [invoices, payments];
const priced: Descriptor[] = [services, offers, plans];
export const allDescriptors: Descriptor[] = [
  customers,
  drivers,
  administrators,
  customerLogins,
  customerPlaces,
  closures,
  depots,
  vehicles,
  disposalPrices,
  vehicleCosts,
  absences,
  bugReports,
  weighings,
  wasteCodes,
  mails,
  places,
  services,
  offers,
  populations,
  tonneFees,
  customerFees,
  binExceptions,
  plans,
  rounds,
  usings,
  skipHires,
  skipStocks,
  pickups,
  charges,
  complaints,
  invoices,
  payments,
  reminders,
];

/** Those whose pages this user has. */
export const descriptors: Descriptor[] = allDescriptors.filter(isAvailable).map((descriptor) => ({
  ...descriptor,
  Actions: spanningActions.get(descriptor) ?? descriptor.Actions,
  Notice: ordered.includes(descriptor) ? warningOfDebt(descriptor) : descriptor.Notice,
  ListActions: ofAccount.includes(descriptor)
    ? withOwnStatement(descriptor)
    : descriptor.ListActions,
  ...(descriptor === customers && frontDesk),
  bulkActions: [
    ...(descriptor.bulkActions ?? []),
    ...(priced.includes(descriptor) && can("raise_prices", "prices")
      ? [raisePrices(descriptor.name)]
      : []),
  ],
  panels: [...(descriptor.panels ?? []), ...(spanning.get(descriptor) ?? [])],
}));
