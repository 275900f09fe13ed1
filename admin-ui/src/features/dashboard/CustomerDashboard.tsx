import type { ReactNode } from "react";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { CreateButton } from "../../crud/list/ListPage";
import { Columns, Page } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatMoney } from "../../i18n/format";
import { skipHires } from "../skips/hires";
import { MySkips } from "../skips/MySkips";
import { useOrderable } from "../usings/orderable";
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
      <ToPay />
      {children}
    </Page>
  );
}

function ToPay() {
  const filter = { kind: "invoice", status: ["issued", "sent", "pastDue"] };
  const open = useApi<Api["Invoice"][]>("invoices", { filter }).data ?? [];
  const owed = open.reduce(
    (sum, { total, creditedTotal }) => sum + Number(total) - Number(creditedTotal),
    0,
  );
  const isLate = open.some(({ status }) => status === "pastDue");
  return (
    owed > 0 && (
      <Figure
        label={t("dashboard.toPay")}
        value={formatMoney(owed.toFixed(2))}
        color={isLate ? "error.main" : undefined}
        to={pathTo.list("invoices")}
      />
    )
  );
}
