import type { ReactNode } from "react";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { CreateButton } from "../../crud/list/ListPage";
import { Columns, Page } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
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
  return sum !== 0 && <Figure {...balanceOf(customer)} to={to} />;
}
