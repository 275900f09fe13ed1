import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatNumber } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { KilogramsInput } from "../pickups/KilogramsInput";
import { WasteCodeInput } from "../services/WasteCodeInput";
import { Shares } from "./Shares";
import { TicketPhotos } from "./TicketPhotos";

type Weighing = Api["Weighing"];
const f = fieldKinds<Weighing>();

const date = f.day("date", "common.date", { required: true, initial: today, isUnbroken: true });
const time = f.time("time", "weighings.time", { hint: "weighings.timeHint" });
export const siteTarget = {
  resource: "depots",
  label: "weighings.site",
  name: "name",
  filter: () => ({ kind: "disposal" }),
} as const;
const site = f.reference("depotId", siteTarget, { required: true, bulk: true });
const driver = f.reference("driverId", driverTarget);
const code = f.text("wasteCode", "services.wasteCode", { required: true, Input: WasteCodeInput });
const number = f.text("number", "weighings.number");
const netKg = f.number("netKg", "weighings.netKg", {
  required: true,
  Input: KilogramsInput,
  show: ({ netKg }) =>
    netKg === null ? <Tag label={t("weighings.unweighed")} tone="warning" /> : formatNumber(netKg),
});
const duplicate = f.link(
  "duplicateId",
  "weighings.duplicate",
  "weighings",
  "weighings.otherTicket",
);
const isChosen = shownOnly(f.flag("isChosen", "weighings.chosen"));
const covered = f.custom("pickupCount", "common.pickups", {
  isNumeric: true,
  show: ({ pickupIds, duplicateId }) => (
    <>
      {duplicateId && <Tag label={t("weighings.duplicate")} tone="error" />}
      {pickupIds.length || <Tag label="0" tone="warning" />}
    </>
  ),
});

export const weighings: Descriptor<Weighing> = {
  name: "weighings",
  labels: { list: "weighings.list", create: "weighings.create", empty: "weighings.empty" },
  removal: { action: "crud.remove", consequence: "weighings.goes" },
  titleOf: (weighing) => dotted(weighing.number, weighing.depot.name, formatDay(weighing.date)),
  sort: { field: "date", order: "DESC" },
  columns: [date, number, site, driver, code, netKg, covered],
  moreColumns: [time, isChosen, duplicate],
  mainFilters: f.periodFilters(),
  filters: [
    site,
    driver,
    code,
    number,
    f.flagFilter("hasPickups", "weighings.hasPickups"),
    f.flagFilter("isUnweighed", "weighings.unweighed"),
    f.flagFilter("isDuplicate", "weighings.duplicate"),
  ],
  sections: [{ fields: [date, time, site, driver, code, number, netKg] }],
  Details: TicketPhotos,
  panels: [{ title: "common.pickups", Panel: Shares }],
};
