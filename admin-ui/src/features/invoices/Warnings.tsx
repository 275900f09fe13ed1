import { Alert, Button, type AlertColor } from "@mui/material";
import { Link } from "react-router";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { t, type Key } from "../../i18n/catalogue";
import { formatDay, formatMoney, formatMonth } from "../../i18n/format";
import { detailsInWords } from "./Obstacles";

function Fault({
  words,
  to,
  severity = "warning",
  action = "crud.edit",
}: {
  words: string;
  to: string;
  severity?: AlertColor;
  action?: Key;
}) {
  const button = (
    <Button component={Link} to={to} color="inherit" size="small">
      {t(action)}
    </Button>
  );
  return (
    <Alert severity={severity} action={button}>
      {words}
    </Alert>
  );
}

/** What a closing should know of, beside the customers who are not ready. */
export function Warnings({ closing }: { closing: Api["Closing"] }) {
  const { companyMissing, lacksRegisterEntry, unexplainedExemptions, deadlines, customers } =
    closing;
  return (
    <>
      {companyMissing.length > 0 && (
        <Fault
          severity="error"
          to="/company"
          words={t("invoices.companyLacks", { fields: detailsInWords(companyMissing) })}
        />
      )}
      {lacksRegisterEntry && <Fault to="/company" words={t("closing.noRegisterEntry")} />}
      {unexplainedExemptions.map(({ id, name }) => (
        <Fault
          key={id}
          to={pathTo.edit("services", id)}
          words={t("closing.noExemption", { name })}
        />
      ))}
      {customers
        .filter(({ waitingDiscount }) => Number(waitingDiscount))
        .map(({ customer, waitingDiscount }) => (
          <Fault
            key={customer.id}
            action="closing.show"
            to={pathTo.list("charges", { customerId: customer.id, isInvoiced: false })}
            words={t("closing.discountWaits", {
              name: customer.customerName,
              amount: formatMoney(waitingDiscount),
            })}
          />
        ))}
      {deadlines.map(({ month, issueBy }) => {
        const isLate = issueBy < today();
        const values = { month: formatMonth(month), day: formatDay(issueBy) };
        return (
          <Alert key={month} severity={isLate ? "warning" : "info"}>
            {t(isLate ? "closing.overdue" : "closing.issueBy", values)}
          </Alert>
        );
      })}
    </>
  );
}
