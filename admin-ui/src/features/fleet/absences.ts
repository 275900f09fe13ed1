import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { formatDay } from "../../i18n/format";
import { driverTarget } from "../accounts/users";

type Absence = Api["Absence"];
const f = fieldKinds<Absence>();

const driver = f.reference("driverId", driverTarget, { required: true, fixed: true });
const fields = [
  driver,
  f.day("fromDate", "common.from", { required: true, initial: today }),
  f.day("toDate", "common.to", { required: true, initial: today }),
  f.reference("standInId", driverTarget, { label: "fleet.standIn", hint: "fleet.standInHint" }),
  f.note("note", "common.note"),
];

export const absences: Descriptor<Absence> = {
  name: "absences",
  labels: { list: "fleet.absences", create: "fleet.newAbsence", empty: "fleet.noAbsences" },
  removal: { action: "crud.remove", consequence: "fleet.absenceGoes" },
  titleOf: (absence) => `${absence.driver.fullname} · ${formatDay(absence.fromDate)}`,
  sort: { field: "fromDate", order: "DESC" },
  columns: fields,
  filters: [driver],
  sections: [{ fields }],
};
