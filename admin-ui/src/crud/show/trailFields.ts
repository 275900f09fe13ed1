import { languageName } from "../../i18n/locale";
import { fieldsOf, type Descriptor, type Stored } from "../descriptor";
import { fieldKinds } from "../fields";

const f = fieldKinds<Stored>();

/** Those that change by a button or in someone's own settings, and so stand in no descriptor. */
const UNLISTED = [
  f.flag("isActive", "crud.active"),
  f.flag("isPinned", "trail.pinned"),
  f.choice("role", "trail.role", "roles"),
  f.choice("access", "accounts.access", "accesses"),
  f.text("locale", "common.language", { format: languageName }),
  f.flag("wantsReminders", "trail.reminders"),
  f.text("totpSecret", "trail.totp"),
  f.number("fixedKg", "weighings.fixedKg"),
  f.text("attachment", "desk.kinds.file"),
  f.text("mergedFrom", "desk.merged"),
  f.text("mergedIntoId", "merging.kept"),
  f.number("photos", "photos.title"),
  f.reference("customerId", {
    resource: "customers",
    label: "common.customer",
    name: "customerName",
  }),
];

/** The field that names and words a change in a record's history. */
export function trailField(descriptor: Descriptor, source: string) {
  const { columns, moreColumns = [], mainFilters = [], filters = [] } = descriptor;
  return [fieldsOf(descriptor), columns, moreColumns, mainFilters, filters, UNLISTED]
    .flat()
    .find((field) => field.source === source);
}
