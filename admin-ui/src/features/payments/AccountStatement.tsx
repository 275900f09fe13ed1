import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from "@mui/material";
import { useState } from "react";
import { today } from "../../api/installation";
import { storedUser } from "../../api/session";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { DownloadButton } from "../../crud/DownloadButton";
import { Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { formatDay, formatMoney } from "../../i18n/format";

export function StatementButton({ customerId }: { customerId: number }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t("debts.statement")}
      </Button>
      {isOpen && <Statement customerId={customerId} onClose={() => setOpen(false)} />}
    </>
  );
}

/** For a customer's own login. The office finds it under the customer's account. */
export function OwnStatementButton() {
  const customerId = storedUser()?.customerId;
  return !seesOffice() && !!customerId && <StatementButton customerId={customerId} />;
}

function Statement({ customerId, onClose }: { customerId: number; onClose(): void }) {
  const [fromDate, setFrom] = useState(monthStart(today(), -11));
  const [toDate, setTo] = useState(today());
  const path = `accountStatements/${customerId}`;
  const statement = useApi<Api["AccountStatement"]>(path, { fromDate, toDate });
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="md">
      <DialogTitle>{t("debts.statement")}</DialogTitle>
      <DialogContent>
        <Row sx={{ py: 1 }}>
          <DayField label={t("common.from")} value={fromDate} onChange={setFrom} />
          <DayField label={t("common.to")} value={toDate} onChange={setTo} />
        </Row>
        <Loaded query={statement}>
          {({ openingBalance, lines, closingBalance }) => (
            <>
              <Balance label={t("debts.opening")} amount={openingBalance} />
              <PlainTable
                label={t("debts.statement")}
                rows={lines}
                maxHeight={380}
                columns={[
                  { label: "common.date", show: (line) => formatDay(line.date) },
                  { label: "invoices.kind", show: (line) => t(`debts.lines.${line.kind}`) },
                  { label: "invoices.number", show: (line) => line.reference },
                  {
                    label: "payments.amount",
                    isNumeric: true,
                    show: (line) => formatMoney(line.amount),
                  },
                  {
                    label: "payments.balance",
                    isNumeric: true,
                    show: (line) => formatMoney(line.balance),
                  },
                ]}
              />
              <Balance label={t("debts.closing")} amount={closingBalance} />
            </>
          )}
        </Loaded>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" onClick={onClose}>
          {t("common.close")}
        </Button>
        <DownloadButton
          label="PDF"
          path={`${path}/pdf`}
          query={{ fromDate, toDate }}
          name={`${t("debts.statement")} ${toDate}.pdf`}
        />
      </DialogActions>
    </Dialog>
  );
}

function Balance({ label, amount }: { label: string; amount: string }) {
  return (
    <Typography sx={{ py: 1, px: 2, textAlign: "right", fontWeight: 650 }}>
      {`${label}: ${formatMoney(amount)}`}
    </Typography>
  );
}
