import { ListItemText } from "@mui/material";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDayOfYear, formatMoney, formatNumber } from "../../i18n/format";
import { text as charges } from "../billing/messages";
import { text } from "./messages";

const nameOf = ({ description, kind }: Api["InvoiceLine"]) =>
  kind === "service" || kind === "manual" ? description : `${description} – ${t(charges.kinds[kind])}`;

export function Lines({ record: { lines, seller } }: { record: Api["Invoice"] }) {
  return (
    <PlainTable
      label={t(text.lines)}
      rows={lines}
      columns={[
        lines.some(({ place }) => place) && { label: common.place, show: ({ place }) => place },
        {
          label: common.service,
          show: (line) => (
            <ListItemText
              primary={nameOf(line)}
              secondary={line.dates.map(formatDayOfYear).join(", ")}
              sx={{ minWidth: 200 }}
            />
          ),
        },
        {
          label: common.quantity,
          isNumeric: true,
          show: ({ quantity, unit }) => `${formatNumber(quantity)} ${unit ?? ""}`,
        },
        { label: charges.unitPrice, isNumeric: true, show: ({ unitPrice }) => formatMoney(unitPrice) },
        seller.isVatPayer && { label: text.vat, isNumeric: true, show: ({ vatRate }) => `${formatNumber(vatRate)} %` },
        { label: text.net, isNumeric: true, show: ({ net }) => formatMoney(net) },
      ]}
    />
  );
}
