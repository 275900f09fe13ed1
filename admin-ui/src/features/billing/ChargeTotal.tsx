import { Typography } from "@mui/material";
import { useListContext } from "react-admin";
import type { Api } from "../../api/types";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatMoney, formatNumber } from "../../i18n/format";

/** Of all that match the list's filters, and not only of its page. */
export function ChargeTotal() {
  const { filterValues } = useListContext();
  const { data } = useApi<Api["ChargeTotal"]>("charges/total", { filter: filterValues });
  return (
    <Row role="status" sx={{ px: 2, pt: 1.5, minHeight: 40 }}>
      <Typography color="textSecondary">{t("charges.sum")}</Typography>
      <Typography sx={{ fontSize: 18, fontWeight: 650 }}>
        {data ? formatMoney(data.amount) : "…"}
      </Typography>
      {!!data?.unpricedCount && (
        <Tag
          label={`${t("charges.unpriced")}: ${formatNumber(data.unpricedCount)}`}
          tone="warning"
        />
      )}
    </Row>
  );
}
