import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { shownOnly, type Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { dotted, formatDay, formatNumber } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { KilogramsInput } from "../pickups/KilogramsInput";
import { text as services } from "../services/messages";
import { WasteCodeInput } from "../services/WasteCodeInput";
import { text } from "./messages";
import { Shares } from "./Shares";

type Weighing = Api["Weighing"];
const f = fieldKinds<Weighing>();

const date = f.day("date", common.date, { required: true, initial: today, isUnbroken: true });
const time = f.time("time", text.time, { hint: text.timeHint });
const siteTarget = {
  resource: "depots",
  label: text.site,
  name: "name",
  filter: () => ({ kind: "disposal" }),
};
const site = f.reference("depotId", siteTarget, { required: true, bulk: true });
const driver = f.reference("driverId", driverTarget);
const code = f.text("wasteCode", services.wasteCode, { required: true, Input: WasteCodeInput });
const number = f.text("number", text.number);
const netKg = f.number("netKg", text.netKg, {
  required: true,
  Input: KilogramsInput,
  show: ({ netKg }) =>
    netKg === null ? <Tag label={t(text.unweighed)} tone="warning" /> : formatNumber(netKg),
});
const duplicate = f.link("duplicateId", text.duplicate, "weighings", text.otherTicket);
const isChosen = shownOnly(f.flag("isChosen", text.chosen));
const covered = f.custom("pickupCount", common.pickups, {
  isNumeric: true,
  show: ({ pickupIds, duplicateId }) => (
    <>
      {duplicateId && <Tag label={t(text.duplicate)} tone="error" />}
      {pickupIds.length || <Tag label="0" tone="warning" />}
    </>
  ),
});

export const weighings: Descriptor<Weighing> = {
  name: "weighings",
  labels: { list: text.list, create: text.create, empty: text.empty },
  removal: { action: crud.remove, consequence: text.goes },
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
    f.flagFilter("hasPickups", text.hasPickups),
    f.flagFilter("isUnweighed", text.unweighed),
    f.flagFilter("isDuplicate", text.duplicate),
  ],
  sections: [{ fields: [date, time, site, driver, code, number, netKg] }],
  panels: [{ title: common.pickups, Panel: Shares }],
};
