import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { errorInWords } from "./MailError";

const TONES = { waiting: "warning", sent: "success", failed: "error" } as const;
const f = fieldKinds<Api["Mail"]>();
const status = f.choice("status", "mails.status", "mails.statuses", {
  show: (mail) => <Tag label={t(`mails.statuses.${mail.status}`)} tone={TONES[mail.status]} />,
});
const fields = [
  f.instant("createdAt", "common.date"),
  f.text("recipient", "common.email"),
  f.text("subject", "mails.subject"),
  status,
  f.note("error", "mails.error", {
    choices: "mailErrors",
    show: (mail) => mail.error && errorInWords(mail),
  }),
];

export const mails: Descriptor<Api["Mail"]> = {
  name: "mails",
  isLog: true,
  labels: { list: "mails.list", empty: "mails.empty" },
  titleOf: (mail) => mail.subject,
  sort: { field: "createdAt", order: "DESC" },
  columns: fields,
  mainFilters: [status],
  sections: [{ fields }],
};
