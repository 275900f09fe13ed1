import { today } from "../../api/installation";
import { hasPermission, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { addDays } from "../../i18n/days";
import { addressOf } from "../../ui/address";
import { workFields } from "../customers/work";
import { HireStateTag, nextJobInWords, StandingFor, StateAndNextJob } from "./HireFacts";
import { chargesPanel, earned, ownRates } from "./hireMoney";
import { HiresMap, ListButtons } from "./HiresMap";
import { Jobs } from "./Jobs";
import { NextSteps } from "./NextSteps";
import { OrderHints } from "./OrderHints";
import { OrderSkipPage } from "./OrderSkipPage";

type Hire = Api["SkipHire"];
const f = fieldKinds<Hire>();
const { customer, place, service, titleOf } = workFields<Hire>({ isSkip: true });

const date = f.day("date", "skips.deliveryDay", {
  required: true,
  isUnbroken: true,
  initial: () => addDays(today(), 1),
  when: (_, hire) => !hire || hire.state === "ordered",
});
const skipNumber = f.text("skipNumber", "skipJobs.number", { isUnbroken: true });
const note = f.note("note", "pickups.driverNote", { hint: "skips.noteHint" });
const state = f.choice("state", "pickups.state", "skips.states", {
  show: (hire) => <HireStateTag state={hire.state} />,
});
const stateAndNextJob = { ...state, show: (hire: Hire) => <StateAndNextJob hire={hire} /> };
const standing = f.day("standingSince", "skips.standing", {
  Input: undefined,
  shownIf: seesOffice,
  isUnbroken: true,
  show: (hire) => hire.daysStanding !== null && <StandingFor hire={hire} />,
});
const nextJob = f.custom("nextJob", "skips.nextJob", { isUnbroken: true, show: nextJobInWords });
const removedOn = shownOnly(f.day("removedOn", "skips.removedOn"));
const address = f.custom("address", "crud.street", { show: (hire) => addressOf(hire.pickupPlace) });

export const skipHires: Descriptor<Hire> = {
  name: "skipHires",
  labels: { list: "skips.list", create: "skips.create", empty: "skips.empty" },
  removal: {
    action: "usings.cancel",
    consequence: "skips.cancels",
    applies: (hire) =>
      hire.state === "ordered" && (hasPermission("schedule") || hire.date > today()),
  },
  titleOf,
  sort: seesOffice() ? { field: "standingSince", order: "ASC" } : { field: "date", order: "DESC" },
  defaultFilter: { isCurrent: true },
  columns: [
    place,
    customer,
    { ...service, isUnbroken: false },
    skipNumber,
    date,
    standing,
    earned,
    stateAndNextJob,
  ],
  moreColumns: [address, nextJob, removedOn, note],
  mainFilters: [f.flagFilter("isCurrent", "skips.current")],
  filters: [
    state,
    customer,
    place,
    service,
    f.flagFilter("isStandingTooLong", "skips.tooLong", { shownIf: seesOffice }),
    ...f.periodFilters(),
  ],
  sections: [
    {
      fields: [
        shownOnly(state),
        customer,
        place,
        address,
        service,
        date,
        standing,
        removedOn,
        skipNumber,
        earned,
        note,
      ],
      Extra: ({ record }) => !record && <OrderHints />,
    },
    ownRates,
  ],
  CreatePage: seesOffice() ? undefined : OrderSkipPage,
  ListActions: ListButtons,
  AboveList: HiresMap,
  Actions: NextSteps,
  Details: Jobs,
  panels: [chargesPanel],
};
