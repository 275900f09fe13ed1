import type { ReactNode } from "react";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { CreateButton } from "../../crud/list/ListPage";
import { Columns, Page } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay, formatMoney } from "../../i18n/format";
import { skipHires } from "../skips/hires";
import { MySkips } from "../skips/MySkips";
import { useOrderable } from "../usings/orderable";
import { balanceOf } from "../customers/balance";
import { usings } from "../usings/usings";
import { Latest, Next, Unconfirmed } from "./CustomerPickups";

export function CustomerDashboard({ children }: { children: ReactNode }) {
  const [customer] = useApi<Api["Customer"][]>("customers").data ?? [];
  const isSkipOffered = !!useOrderable({ isSkip: true }).data?.length;
  return (
    <Page
      title={customer?.customerName ?? t("dashboard.title")}
      actions={
        <>
          {isSkipOffered && <CreateButton descriptor={skipHires} />}
          <CreateButton descriptor={usings} />
        </>
      }
    >
      <MySkips />
      <Unconfirmed />
      <Columns least={340}>
        <Next />
        <Latest />
      </Columns>
      {customer && <Balance customer={customer} />}
      {children}
    </Page>
  );
}

function Balance({ customer }: { customer: Api["Customer"] }) {
  const sum = Number(customer.balance);
  const to = sum > 0 ? pathTo.list("invoices", { isOpen: true }) : pathTo.list("payments");
  if (sum === 0) return null;
  return (
    <Columns least={340}>
      <Figure {...balanceOf(customer)} to={to} />
      {customer.overdueSince && <Overdue since={customer.overdueSince} />}
    </Columns>
  );
}

function Overdue({ since }: { since: string }) {
  const { data } = useApi<Api["InvoiceTotal"]>("invoices/total");
  return (
    data && (
      <Figure
        label={t("payments.ofItOverdue")}
        value={formatMoney(data.pastDue)}
        detail={t("payments.overdueSince", { day: formatDay(since) })}
        color="error.main"
        to={pathTo.list("invoices", { age: "pastDue" })}
      />
    )
  );
}
