import { Button, Link as MuiLink } from "@mui/material";
import { ResourceContextProvider, useListContext } from "react-admin";
import { Link } from "react-router";
import type { Api } from "../../api/types";
import { pathTo, type Descriptor, type Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { RecordLink } from "../../crud/fields/references";
import { ListPage } from "../../crud/list/ListPage";
import { Sums } from "../../crud/list/Sums";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay, formatMoney } from "../../i18n/format";
import { ageFilter } from "../invoices/invoices";
import { RemindButton } from "./reminders";

type Debtor = Api["Debtor"];
const f = fieldKinds<Debtor>();
const AGES = ["notDue", "upTo30", "upTo60", "upTo90", "over90"] as const;

function SumLink({ amount, to }: { amount: string; to: string }) {
  return (
    Number(amount) !== 0 && (
      <MuiLink
        component={Link}
        to={to}
        color={Number(amount) < 0 ? "success" : "inherit"}
        className="record-link"
        onClick={(event) => event.stopPropagation()}
      >
        {formatMoney(amount)}
      </MuiLink>
    )
  );
}

const ofAge = (age: (typeof AGES)[number] | "pastDue") =>
  f.money(age, `debts.ages.${age}`, {
    isUnbroken: true,
    show: (debtor) => (
      <SumLink amount={debtor[age]} to={pathTo.list("invoices", { customerId: debtor.id, age })} />
    ),
  });

const name = f.text("customerName", "common.customer", {
  show: ({ customerName, isActive }) => (
    <>
      {customerName} {!isActive && <Tag label={t("debts.deactivated")} />}
    </>
  ),
});
const balance = f.money("balance", "payments.balance", {
  isUnbroken: true,
  show: ({ id: customerId, balance, notDue, pastDue }) => {
    const isOnInvoices = Number(notDue) + Number(pastDue) > 0;
    const to = isOnInvoices
      ? pathTo.list("invoices", { customerId, isOpen: true })
      : pathTo.list("payments", { customerId });
    return <SumLink amount={balance} to={to} />;
  },
});
const lastReminder = f.day("remindedOn", "debts.lastReminder", {
  isUnbroken: true,
  show: ({ reminderId, remindedOn, reminderStep, isReminderExempt }) => {
    if (isReminderExempt) return <Tag label={t("debts.holds.exempt")} />;
    return (
      reminderId && (
        <RecordLink resource="reminders" id={reminderId}>
          {`${formatDay(remindedOn!)} (${reminderStep}.)`}
        </RecordLink>
      )
    );
  },
});

function DebtTotal() {
  const { filterValues } = useListContext();
  // The sums choose among these two filters, so they stay as they are when one is chosen.
  const filter = Object.fromEntries(
    Object.entries(filterValues).filter(([name]) => name !== "age" && name !== "hasCredit"),
  );
  const { data } = useApi<Api["DebtTotal"]>("debtors/total", { filter });
  const only = (chosen: Values) => pathTo.list("debtors", { ...filter, ...chosen });
  return (
    <Sums
      sums={[
        { label: t("debts.owed"), amount: data?.owed, to: only({ hasCredit: false }) },
        ...(["pastDue", ...AGES] as const).map((age) => ({
          label: t(`debts.ages.${age}`),
          amount: data?.[age],
          to: only({ age }),
          color: age === "pastDue" ? "error.main" : undefined,
        })),
        {
          label: t("debts.credit"),
          amount: data?.credit,
          to: only({ hasCredit: true }),
          color: "success.main",
        },
      ]}
    />
  );
}

const debtors: Descriptor<Debtor> = {
  name: "debtors",
  opens: "customers",
  labels: { list: "debts.debtors", empty: "debts.nobody" },
  titleOf: (debtor) => debtor.customerName,
  sort: { field: "pastDue", order: "DESC" },
  columns: [name, ...AGES.map(ofAge), balance, lastReminder],
  moreColumns: [
    ofAge("pastDue"),
    f.day("overdueSince", "payments.overdue"),
    f.text("ico", "crud.ico"),
    f.text("email", "common.email"),
    f.phone("phone", "common.phone"),
  ],
  filters: [
    ageFilter,
    f.flagFilter("hasCredit", "payments.credit"),
    f.flagFilter("isReminderExempt", "debts.holds.exempt"),
  ],
  hasIsActive: true,
  sections: [],
  AboveList: DebtTotal,
  ListActions: () => (
    <>
      <Button component={Link} to={pathTo.list("reminders")} variant="outlined">
        {t("debts.reminders")}
      </Button>
      <RemindButton />
    </>
  ),
};

export function DebtorsPage() {
  return (
    <ResourceContextProvider value={debtors.name}>
      <ListPage descriptor={debtors} />
    </ResourceContextProvider>
  );
}
