import { Box, Button, Typography } from "@mui/material";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney } from "../../i18n/format";

/** What the bank says of it. */
export function Transfer(item: Omit<Api["LoadedItem"], "outcome">) {
  const symbol = item.variableSymbol && t("bank.symbol", { symbol: item.variableSymbol });
  return (
    <Box sx={{ overflowWrap: "anywhere" }}>
      <Row>
        <Typography sx={{ fontSize: 17, fontWeight: 650 }}>{formatMoney(item.amount)}</Typography>
        {item.isReversal && <Tag label={t("bank.reversal")} tone="warning" />}
      </Row>
      <Typography sx={{ fontWeight: 500 }}>{item.name}</Typography>
      <Typography variant="body2" color="textSecondary">
        {dotted(formatDay(item.date), item.account, symbol)}
      </Typography>
      <Typography variant="body2" sx={{ fontStyle: "italic" }}>
        {item.message}
      </Typography>
    </Box>
  );
}

/** For a payment's own page. */
export function FromStatement({ record }: { record: Api["Payment"] }) {
  const enabled = record.origin === "statement" && can("item", "bank");
  const options = { enabled, placeholderData: undefined };
  const { data } = useApi<Api["LoadedItem"]>(`bank/payments/${record.id}`, undefined, options);
  const putBack = useAction(() => post(`bank/payments/${record.id}/putBack`));
  const isWaiting = !record.customerId && !record.reversedOn;
  const action = !isWaiting && data?.outcome !== "reversed" && (
    <Button size="small" loading={putBack.isPending} onClick={() => putBack.mutate()}>
      {t("bank.putBack")}
    </Button>
  );
  return (
    data && (
      <Section title={t("bank.title")} action={action}>
        <Transfer {...data} />
      </Section>
    )
  );
}
