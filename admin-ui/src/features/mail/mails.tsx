import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { errorInWords } from "./MailError";
import { mailErrors, text } from "./messages";

const TONES = { waiting: "warning", sent: "success", failed: "error" } as const;
const f = fieldKinds<Api["Mail"]>();
const status = f.choice("status", text.status, text.statuses, {
  show: (mail) => <Tag label={t(text.statuses[mail.status])} tone={TONES[mail.status]} />,
});
const fields = [
  f.instant("createdAt", common.date),
  f.text("recipient", common.email),
  f.text("subject", text.subject),
  status,
  f.note("error", text.error, {
    choices: mailErrors,
    show: (mail) => mail.error && errorInWords(mail),
  }),
];

export const mails: Descriptor<Api["Mail"]> = {
  name: "mails",
  labels: { list: text.list, empty: text.empty },
  titleOf: (mail) => mail.subject,
  sort: { field: "createdAt", order: "DESC" },
  columns: fields,
  mainFilters: [status],
  sections: [{ fields }],
};
