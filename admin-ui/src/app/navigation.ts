import type { SvgIconComponent } from "@mui/icons-material";
import Admins from "@mui/icons-material/AdminPanelSettingsOutlined";
import Statistics from "@mui/icons-material/BarChartOutlined";
import Drivers from "@mui/icons-material/BadgeOutlined";
import Bugs from "@mui/icons-material/BugReportOutlined";
import Company from "@mui/icons-material/BusinessOutlined";
import Import from "@mui/icons-material/UploadFileOutlined";
import Calendar from "@mui/icons-material/CalendarMonthOutlined";
import Services from "@mui/icons-material/CategoryOutlined";
import Closures from "@mui/icons-material/EventBusyOutlined";
import Plans from "@mui/icons-material/EventRepeatOutlined";
import Customers from "@mui/icons-material/GroupsOutlined";
import Truck from "@mui/icons-material/LocalShippingOutlined";
import RoadMap from "@mui/icons-material/MapOutlined";
import Places from "@mui/icons-material/PlaceOutlined";
import Usings from "@mui/icons-material/PostAddOutlined";
import Rounds from "@mui/icons-material/LoopOutlined";
import Route from "@mui/icons-material/RouteOutlined";
import Offers from "@mui/icons-material/SellOutlined";
import Settings from "@mui/icons-material/SettingsOutlined";
import Overview from "@mui/icons-material/SpaceDashboardOutlined";
import Absences from "@mui/icons-material/PersonOffOutlined";
import Board from "@mui/icons-material/ViewKanbanOutlined";
import Week from "@mui/icons-material/CalendarViewWeekOutlined";
import Complaints from "@mui/icons-material/FeedbackOutlined";
import Depots from "@mui/icons-material/WarehouseOutlined";
import Invoices from "@mui/icons-material/ReceiptLongOutlined";
import Payments from "@mui/icons-material/PaymentsOutlined";
import Debtors from "@mui/icons-material/RunningWithErrorsOutlined";
import Mail from "@mui/icons-material/MailOutlined";
import Waste from "@mui/icons-material/RecyclingOutlined";
import Skips from "@mui/icons-material/Inventory2Outlined";
import Weighings from "@mui/icons-material/ScaleOutlined";
import Fees from "@mui/icons-material/TollOutlined";
import LeftBins from "@mui/icons-material/DeleteOutlined";
import { seesOffice } from "../api/rights";
import { landingPath, storedUser } from "../api/session";
import { forThisUser, pathTo, type Descriptor } from "../crud/descriptor";
import { administrators, drivers } from "../features/accounts/users";
import { charges } from "../features/billing/charges";
import { complaints } from "../features/complaints/complaints";
import { customers } from "../features/customers/customers";
import { offers } from "../features/customers/offers";
import { reminders } from "../features/debts/reminders";
import { bugReports } from "../features/feedback/bugReports";
import { absences } from "../features/fleet/absences";
import { depots } from "../features/fleet/depots";
import { vehicles } from "../features/fleet/vehicles";
import { disposalPrices, vehicleCosts } from "../features/margins/rates";
import { pickups } from "../features/pickups/pickups";
import { places } from "../features/places/places";
import { closures } from "../features/plans/closures";
import { plans } from "../features/plans/plans";
import { rounds } from "../features/rounds/rounds";
import { services } from "../features/services/services";
import { skipHires } from "../features/skips/hires";
import { skipStocks } from "../features/skips/stocks";
import { usings } from "../features/usings/usings";
import { invoices } from "../features/invoices/invoices";
import { payments } from "../features/payments/payments";
import { mails } from "../features/mail/mails";
import { binExceptions } from "../features/villages/binExceptions";
import { tonneFees } from "../features/villages/fees";
import { wasteCodes } from "../features/waste/wasteCodes";
import { weighings } from "../features/weighings/weighings";
import type { Key } from "../i18n/catalogue";
import { isRefused } from "./pages";

export interface Destination {
  label: Key;
  path: string;
  Icon: SvgIconComponent;
  /** Where being allowed to open it is not enough for an entry. */
  shownIf?(): boolean;
  /** Pages without an entry of their own, for which this one is marked. */
  covers?: string[];
}

const listOf = ({ name, labels }: Descriptor, Icon: SvgIconComponent): Destination => ({
  label: labels.list,
  path: pathTo.list(name),
  Icon,
});

const mayOpen = (destinations: Destination[]) =>
  forThisUser(destinations).filter(({ path }) => !isRefused(path));

export const underSettings = mayOpen([
  { label: "company.title", path: "/company", Icon: Company },
  listOf(vehicles, Truck),
  listOf(skipStocks, Skips),
  listOf(depots, Depots),
  listOf(vehicleCosts, Offers),
  listOf(disposalPrices, Weighings),
  listOf(absences, Absences),
  listOf(closures, Closures),
  { label: "roads.title", path: "/roads", Icon: RoadMap },
  { label: "places.register", path: "/addresses", Icon: Places },
  listOf(wasteCodes, Waste),
  listOf(tonneFees, Fees),
  listOf(mails, Mail),
  listOf(bugReports, Bugs),
]);

const sections: { title?: Key; items: Destination[] }[] = [
  {
    items: [{ label: "dashboard.title", path: landingPath(storedUser()?.role), Icon: Overview }],
  },
  {
    title: "app.groups.driving",
    items: [
      listOf(pickups, Truck),
      { label: "dispatch.title", path: "/board", Icon: Board },
      { label: "common.route", path: "/route", Icon: Route },
      { label: "calendar.title", path: "/calendar", Icon: Calendar },
      { label: "week.title", path: "/week", Icon: Week },
      listOf(rounds, Rounds),
      listOf(weighings, Weighings),
    ],
  },
  {
    title: "app.groups.orders",
    items: [
      listOf(usings, Usings),
      listOf(plans, Plans),
      listOf(skipHires, Skips),
      listOf(places, Places),
      listOf(complaints, Complaints),
      listOf(binExceptions, LeftBins),
    ],
  },
  {
    title: "app.people",
    items: [
      {
        ...listOf(customers, Customers),
        covers: ["/logins", "/customersPickupPlaces", "/populations", "/customerFees"],
      },
      listOf(drivers, Drivers),
      listOf(administrators, Admins),
    ],
  },
  {
    title: "app.groups.money",
    items: [
      { ...listOf(invoices, Invoices), covers: ["/closing"] },
      { ...listOf(payments, Payments), covers: ["/bank"] },
      {
        label: "debts.debtors",
        path: "/debtors",
        Icon: Debtors,
        covers: ["/reminders", "/reminding"],
      },
      { label: "statistics.title", path: "/statistics", Icon: Statistics, covers: ["/charges"] },
      { label: "waste.title", path: "/waste", Icon: Waste },
      // Customers meet these two through their orders.
      { ...listOf(services, Services), shownIf: seesOffice },
      { ...listOf(offers, Offers), shownIf: seesOffice },
    ],
  },
  {
    items: [
      { label: "imports.title", path: "/import", Icon: Import },
      {
        label: "crud.settings",
        path: "/settings",
        Icon: Settings,
        covers: underSettings.map(({ path }) => path),
      },
    ],
  },
];

/** Pages that only the search and other pages lead to. */
export const unlisted = mayOpen([
  { label: "invoices.closing", path: "/closing", Icon: Invoices },
  { label: "bank.title", path: "/bank", Icon: Payments },
  listOf(reminders, Debtors),
  listOf(charges, Statistics),
]);

export const menuSections = sections
  .map((section) => ({ ...section, items: mayOpen(section.items) }))
  .filter(({ items }) => items.length);
