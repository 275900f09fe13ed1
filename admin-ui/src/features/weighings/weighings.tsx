import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { common } from "../../i18n/common";
import { dotted, formatDay } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { text as services } from "../services/messages";
import { WasteCodeInput } from "../services/WasteCodeInput";
import { text } from "./messages";
import { Shares } from "./Shares";

type Weighing = Api["Weighing"];
const f = fieldKinds<Weighing>();

const date = f.day("date", common.date, { required: true, initial: today, isUnbroken: true });
const time = f.time("time", text.time, { hint: text.timeHint });
const siteTarget = { resource: "depots", label: text.site, name: "name", filter: () => ({ kind: "disposal" }) };
const site = f.reference("depotId", siteTarget, { required: true, bulk: true });
const driver = f.reference("driverId", driverTarget);
const code = f.text("wasteCode", services.wasteCode, { required: true, Input: WasteCodeInput });
const number = f.text("number", text.number);
const netKg = f.number("netKg", text.netKg, { required: true });
const covered = f.custom("pickupCount", common.pickups, {
  isNumeric: true,
  show: ({ pickupIds }) => pickupIds.length || <Tag label="0" tone="warning" />,
});

export const weighings: Descriptor<Weighing> = {
  name: "weighings",
  labels: { list: text.list, create: text.create, empty: text.empty },
  removal: { action: crud.remove, consequence: text.goes },
  titleOf: (weighing) => dotted(weighing.number, weighing.depot.name, formatDay(weighing.date)),
  sort: { field: "date", order: "DESC" },
  columns: [date, number, site, driver, code, netKg, covered],
  moreColumns: [time],
  mainFilters: f.periodFilters(),
  filters: [site, driver, code, number, f.flagFilter("hasPickups", text.hasPickups)],
  sections: [{ fields: [date, time, site, driver, code, number, netKg] }],
  panels: [{ title: common.pickups, Panel: Shares }],
};
