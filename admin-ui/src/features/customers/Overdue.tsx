import { Alert, Button } from "@mui/material";
import { Link } from "react-router";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay, formatMoney } from "../../i18n/format";

const inWords = ({ overdueSince, balance }: Api["Customer"]) =>
  t("debts.isOverdue", { day: formatDay(overdueSince!), sum: formatMoney(balance) });

export function OverdueBanner({ record: customer }: { record: Api["Customer"] }) {
  const invoices = pathTo.list("invoices", { customerId: customer.id, isOpen: true });
  const link = (
    <Button component={Link} to={invoices} color="inherit" size="small">
      {t("invoices.list")}
    </Button>
  );
  return (
    customer.overdueSince && (
      <Alert severity="warning" action={can("list", "invoices") && link}>
        {inWords(customer)}
      </Alert>
    )
  );
}

/** In the form of a new order. It warns, and stops nothing. */
export function OverdueNotice({ customerId }: { customerId: unknown }) {
  const customer = useApi<Api["Customer"]>(`customers/${customerId}`, undefined, {
    enabled: !!customerId && seesOffice(),
    placeholderData: undefined,
  }).data;
  return customer?.overdueSince && <Alert severity="warning">{inWords(customer)}</Alert>;
}
