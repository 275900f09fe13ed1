import { ListItemText, useMediaQuery } from "@mui/material";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { t } from "../../i18n/catalogue";
import { dotted, formatDayOfYear, formatMoney, formatNumber } from "../../i18n/format";
import { kindOf } from "../billing/adjustments";

type Line = Api["InvoiceLine"];

const nameOf = (line: Line) =>
  line.kind === "service" || line.kind === "manual"
    ? line.description
    : `${line.description} – ${kindOf(line)}`;
const quantityOf = ({ quantity, unit }: Line) => `${formatNumber(quantity)} ${unit ?? ""}`.trim();
const rateOf = ({ vatRate }: Line) => `${formatNumber(vatRate)} %`;

function daysOf({ coverage, dates, isDifference }: Line) {
  if (!coverage) return dates.map(formatDayOfYear).join(", ");
  const { from, to, days, monthDays } = coverage;
  const part = days < monthDays ? ` (${t("invoices.daysOfMonth", { days, monthDays })})` : "";
  const period = `${formatDayOfYear(from)} – ${formatDayOfYear(to)}${part}`;
  return isDifference ? t("invoices.nowCovers", { period }) : period;
}

export function Lines({ record: { lines, hasVat } }: { record: Api["Invoice"] }) {
  // A phone has room for two columns, so the other figures go under the name.
  const isWide = useMediaQuery((theme) => theme.breakpoints.up("sm"), { noSsr: true });
  function detailsOf(line: Line) {
    const days = dotted(daysOf(line), line.vatExemption);
    const figures = dotted(
      `${quantityOf(line)} × ${formatMoney(line.unitPrice)}`,
      hasVat && rateOf(line),
    );
    return isWide ? days : [line.place, days, figures].filter(Boolean).join("\n");
  }
  return (
    <PlainTable
      label={t("invoices.lines")}
      rows={lines}
      columns={[
        isWide &&
          lines.some(({ place }) => place) && { label: "common.place", show: ({ place }) => place },
        {
          label: "common.service",
          show: (line) => (
            <ListItemText
              primary={nameOf(line)}
              secondary={detailsOf(line)}
              sx={{ minWidth: isWide ? 200 : 0, whiteSpace: "pre-line", overflowWrap: "anywhere" }}
            />
          ),
        },
        isWide && { label: "common.quantity", isNumeric: true, show: quantityOf },
        isWide && {
          label: "charges.unitPrice",
          isNumeric: true,
          show: ({ unitPrice }) => formatMoney(unitPrice),
        },
        isWide && hasVat && { label: "invoices.vat", isNumeric: true, show: rateOf },
        { label: "invoices.net", isNumeric: true, show: ({ net }) => formatMoney(net) },
      ]}
    />
  );
}
