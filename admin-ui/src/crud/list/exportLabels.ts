import { seesOffice } from "../../api/rights";
import { t } from "../../i18n/catalogue";
import {
  fieldsOf,
  forThisUser,
  keysOf,
  type Descriptor,
  type Field,
  type Stored,
} from "../descriptor";
import { Flag } from "../fields";

/** What the list and a record's page show, and then what the list shows as tags, which is what it filters by. */
function exportedFields(descriptor: Descriptor): Field<Stored>[] {
  const { columns, moreColumns = [], mainFilters = [], filters = [], hasIsActive } = descriptor;
  const shown = [...columns, ...moreColumns, ...fieldsOf(descriptor)].filter(({ show }) => show);
  const flags = [...mainFilters, ...filters].filter(({ Input }) => Input === Flag);
  const active = hasIsActive
    ? ([{ source: "isActive", label: "crud.active", shownIf: seesOffice }] as const)
    : [];
  return forThisUser([...shown, ...flags, ...active]);
}

/** The columns to export, with their headers and the words for their values. The server skips those it cannot give. */
export function exportLabels(descriptor: Descriptor) {
  const labels: Record<string, string> = { true: t("crud.yes"), false: t("crud.no") };
  for (const { source, label, choices = source === "state" ? "states" : {} } of exportedFields(
    descriptor,
  )) {
    // `driverId` is exported as the `driver`'s name.
    labels[source === "externalId" ? source : source.replace(/Id$/, "")] = t(label);
    for (const [value, name] of Object.entries(keysOf(choices)))
      labels[`${source}.${value}`] = t(name);
    if (source.endsWith("Ids")) labels[`${source}.none`] = t("crud.all");
    if (source === "pickupPlaceId") {
      labels["pickupPlace.street"] = t("crud.street");
      labels["pickupPlace.city"] = t("crud.city");
    }
  }
  return labels;
}
