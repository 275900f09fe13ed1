import { Alert } from "@mui/material";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDay, formatNumber, formatWeekday } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { FromDrivers } from "./FromDrivers";
import { WeekdayInput } from "../plans/WeekdayInput";
import { OrderInput } from "./OrderInput";
import { RoundStops } from "./RoundStops";

type Round = Api["Round"];
const f = fieldKinds<Round>();

const nameOfDay = (weekday: number) => formatWeekday(weekday, "long");
const isScheduled = (round: Round) => !round.isEnded && round.latestFrom > today();

const name = f.text("name", "common.name", { required: true });
const weekday = f.text("weekday", "rounds.weekday", {
  required: true,
  Input: WeekdayInput,
  format: nameOfDay,
  show: (round) => nameOfDay(round.weekday),
});
const weeks = f.choice("weeks", "rounds.weeks", "rounds.inWeeks", {
  required: true,
  initial: () => "all",
});
const effectiveFrom = f.day("effectiveFrom" as never, "rounds.effectiveFrom", {
  hint: "rounds.effectiveHint",
});
const dated = { bulk: true, bulkWith: effectiveFrom };
const vehicle = f.reference(
  "vehicleId",
  { resource: "vehicles", label: "rounds.vehicle", name: "name" },
  dated,
);
const driver = f.reference("driverId", driverTarget, { ...dated, label: "fleet.usualDriver" });
const order = f.custom("servicePlanIds", "rounds.stops", {
  Input: OrderInput,
  initial: () => [],
  isWide: true,
  format: (ids: number[]) => formatNumber(ids.length),
});
const size = f.custom("size", "rounds.size", {
  isNumeric: true,
  show: (round) => formatNumber(round.servicePlanIds.length),
});
const validity = f.custom("validity", "rounds.validity", {
  show: (round) => (
    <>
      {round.isEnded && <Tag label={t("rounds.ended")} />}
      {isScheduled(round) && (
        <Tag tone="info" label={t("rounds.from", { day: formatDay(round.latestFrom) })} />
      )}
      {round.validTo && t("rounds.until", { day: formatDay(round.validTo) })}
    </>
  ),
});
const validTo = f.day("validTo", "crud.validTo", { Input: undefined });

function Scheduled({ record }: { record?: Round }) {
  if (!record || !isScheduled(record)) return null;
  return (
    <Alert severity="info">{t("rounds.scheduled", { day: formatDay(record.latestFrom) })}</Alert>
  );
}

export const rounds: Descriptor<Round> = {
  name: "rounds",
  labels: { list: "rounds.list", create: "rounds.create", empty: "rounds.empty" },
  removal: { action: "rounds.end", consequence: "rounds.ends", applies: (round) => !round.isEnded },
  isEditable: (round) => !round.isEnded,
  titleOf: (round) => round.name,
  sort: { field: "weekday", order: "ASC" },
  columns: [name, weekday, weeks, vehicle, driver, size, validity],
  mainFilters: [weekday],
  filters: [weeks, vehicle, driver, f.flagFilter("isEnded", "rounds.ended")],
  sections: [
    { fields: [name, weekday, weeks, vehicle, driver, effectiveFrom, validTo] },
    { title: "rounds.stops", fields: [order] },
  ],
  // The form names the round that a plan would leave.
  completePayload: (payload) =>
    "servicePlanIds" in payload ? { ...payload, takesPlans: true } : payload,
  AboveList: FromDrivers,
  Notice: Scheduled,
  Banner: Scheduled,
  Details: RoundStops,
};
