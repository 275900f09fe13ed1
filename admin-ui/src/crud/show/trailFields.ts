import { messages } from "../../i18n/catalogue";
import { common, roles } from "../../i18n/common";
import { LANGUAGE_NAMES, type Locale } from "../../i18n/locale";
import { fieldsOf, type Descriptor, type Stored } from "../descriptor";
import { fieldKinds } from "../fields";
import { text as crud } from "../messages";

const text = messages("trail", {
  role: ["Role", "Role", "Rolle", "Rôle", "Função"],
  reminders: [
    "Připomínky e-mailem",
    "Reminders by e-mail",
    "Erinnerungen per E-Mail",
    "Rappels par e-mail",
    "Lembretes por e-mail",
  ],
  totp: ["Ověření kódem", "Login codes", "Anmeldecodes", "Codes de connexion", "Códigos de acesso"],
  pinned: [
    "Připnuto k řidiči",
    "Pinned to the driver",
    "Am Fahrer fixiert",
    "Épinglée au chauffeur",
    "Fixada ao motorista",
  ],
});
const f = fieldKinds<Stored>();

/** Those that change by a button or in someone's own settings, and so stand in no descriptor. */
const UNLISTED = [
  f.flag("isActive", crud.active),
  f.flag("isPinned", text.pinned),
  f.choice("role", text.role, roles),
  f.text("locale", common.language, { format: (locale: Locale) => LANGUAGE_NAMES[locale] }),
  f.flag("wantsReminders", text.reminders),
  f.text("totpSecret", text.totp),
  f.reference("customerId", {
    resource: "customers",
    label: common.customer,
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
