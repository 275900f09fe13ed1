import { Box, Button, Stack, Typography } from "@mui/material";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney } from "../../i18n/format";
import { OtherPayer } from "./OtherPayer";

export type Entry = Api["QueueEntry"];
type Suggestion = Api["PayerSuggestion"];

/** What the office can say of a waiting payment. */
export function Choices({ entry, onSettled }: { entry: Entry; onSettled(fate: string): void }) {
  const path = `bank/payments/${entry.paymentId}`;
  async function match(body: object) {
    const { customer, allocations } = await post<Api["Payment"]>(`${path}/match`, body);
    const numbers = allocations.map(({ number }) => number);
    if (customer) onSettled(dotted(t("bank.matched"), customer.customerName, ...numbers));
  }
  const accept = useAction(({ customer, invoices, recorded }: Suggestion) =>
    match({
      customerId: customer?.id,
      invoiceIds: invoices.map(({ id }) => id),
      recordedIds: recorded.map(({ id }) => id),
    }),
  );
  const setAside = useAction(async () => {
    await post(`${path}/setAside`);
    onSettled(t("bank.piles.setAside"));
  });
  const disabled = accept.isPending || setAside.isPending;
  const isOutgoing = Number(entry.amount) < 0;
  const isInDoubt = entry.suggestions.some(({ recorded }) => recorded.length > 0);

  function labelOf({ recorded }: Suggestion) {
    if (recorded.length) return t("bank.same");
    if (isOutgoing) return t("bank.refund");
    return t(isInDoubt ? "bank.another" : "bank.match");
  }

  return (
    <Stack spacing={1}>
      {entry.suggestions.map((suggestion, index) => (
        <Row key={index} sx={{ p: 1.25, borderRadius: 1, bgcolor: "action.hover" }}>
          <Suggested {...suggestion} />
          <Button
            variant={index ? "outlined" : "contained"}
            disabled={disabled}
            onClick={() => accept.mutate(suggestion)}
          >
            {labelOf(suggestion)}
          </Button>
        </Row>
      ))}
      <Row sx={{ justifyContent: "flex-end" }}>
        <OtherPayer entry={entry} match={match} />
        <Button size="small" color="inherit" disabled={disabled} onClick={() => setAside.mutate()}>
          {t("bank.setAside")}
        </Button>
      </Row>
    </Stack>
  );
}

function Suggested({ customer, invoices, recorded, reasons }: Suggestion) {
  const facts = recorded.length
    ? [
        ...invoices.map(({ number }) => number),
        ...recorded.map(({ amount, date }) =>
          t("bank.recorded", { amount: formatMoney(amount), day: formatDay(date) }),
        ),
      ]
    : invoices.map(({ number, balance }) =>
        t("bank.invoice", { number, left: formatMoney(Math.max(Number(balance), 0)) }),
      );
  return (
    <Box sx={{ flex: "1 1 240px", minWidth: 0 }}>
      <Typography sx={{ fontWeight: 600 }}>
        {customer?.customerName ?? t("payments.unmatched")}
      </Typography>
      <Typography variant="body2" color="textSecondary" sx={{ mb: 0.5 }}>
        {dotted(...facts)}
      </Typography>
      {reasons.map((reason) => (
        <Tag
          key={reason}
          label={t(`bank.reasons.${reason}`)}
          tone={reason === "recorded" ? "warning" : "info"}
        />
      ))}
    </Box>
  );
}
