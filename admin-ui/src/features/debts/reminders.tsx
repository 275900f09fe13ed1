import { Button, Stack } from "@mui/material";
import { Link } from "react-router";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { fieldKinds } from "../../crud/fields";
import { RecordLink } from "../../crud/fields/references";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { dotted, formatMoney } from "../../i18n/format";
import { customerTarget } from "../customers/work";
import { errorInWords } from "../mail/MailError";
import { PrintLetters } from "./PrintLetters";

type Reminder = Api["Reminder"];
const f = fieldKinds<Reminder>();
const TONES = {
  waiting: "warning",
  sent: "success",
  failed: "error",
  withdrawn: "neutral",
} as const;

export function Claims({ claims }: { claims: Api["Claim"][] }) {
  return (
    <Stack>
      {claims.map(({ invoiceId, number, left }) => (
        <span key={invoiceId}>
          <RecordLink resource="invoices" id={invoiceId}>
            {number}
          </RecordLink>
          {claims.length > 1 && ` · ${formatMoney(left)}`}
        </span>
      ))}
    </Stack>
  );
}

export function RemindButton() {
  return (
    can("send", "reminders") && (
      <Button component={Link} to="/reminding" variant="contained">
        {t("debts.prepare")}
      </Button>
    )
  );
}

function StatusTag({ status, channel, errorCode }: Reminder) {
  const ofLetter = { waiting: t("debts.toPrint"), sent: t("debts.printed") } as const;
  const isOnPaper = channel === "letter" && (status === "waiting" || status === "sent");
  return (
    <Tag
      label={isOnPaper ? ofLetter[status] : t(`debts.statuses.${status}`)}
      tone={errorCode ? "error" : TONES[status]}
    />
  );
}

const date = f.day("date", "common.date", { isUnbroken: true });
const customer = f.reference("customerId", customerTarget);
const step = f.number("step", "debts.step");
const claims = f.custom("letter", "invoices.list", {
  show: ({ letter }) => <Claims claims={letter.claims} />,
});
const amount = f.money("amount", "payments.amount", { isUnbroken: true });
const channel = f.choice("channel", "debts.channel", "debts.channels");
const status = f.choice("status", "invoices.status", "debts.statuses", {
  show: (reminder) => <StatusTag {...reminder} />,
});
const details = [
  f.text("recipients", "common.email"),
  f.day("sentOn", "invoices.sentAt"),
  f.text("errorCode", "mails.error", {
    choices: "mailErrors",
    show: (reminder) => reminder.errorCode && errorInWords(reminder),
  }),
];
const text = f.custom("text", "debts.text", { isWide: true, show: ({ letter }) => letter.text });

export const reminders: Descriptor<Reminder> = {
  name: "reminders",
  isLog: true,
  labels: { list: "debts.reminders", empty: "debts.noReminders" },
  titleOf: ({ letter, customer }) => dotted(letter.subject, customer.customerName),
  sort: { field: "id", order: "DESC" },
  columns: [date, customer, step, claims, amount, channel, status],
  moreColumns: details,
  mainFilters: [customer, status],
  filters: [channel, ...f.periodFilters()],
  sections: [{ fields: [customer, date, step, amount, channel, status, ...details, claims, text] }],
  ListActions: () => (
    <>
      <PrintLetters />
      <RemindButton />
    </>
  ),
  Actions: ({ record: { id, letter, date } }) => (
    <DownloadButton
      label="PDF"
      path={`reminders/${id}/pdf`}
      name={`${letter.subject} ${date}.pdf`}
    />
  ),
};
