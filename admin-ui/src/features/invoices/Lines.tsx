import { LinearProgress, ListItemText, TextField, useMediaQuery } from "@mui/material";
import { useMemo, useState } from "react";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { t } from "../../i18n/catalogue";
import { fold } from "../../i18n/fold";
import {
  dotted,
  formatDay,
  formatDayOfYear,
  formatDays,
  formatExactly,
  formatMoney,
  formatNumber,
} from "../../i18n/format";
import { kindOf } from "../billing/adjustments";

type Line = Api["InvoiceLine"];

const nameOf = (line: Line) =>
  ["service", "manual", "tonneFee"].includes(line.kind) && !line.isDifference
    ? line.description
    : `${line.description} – ${kindOf(line)}`;
const quantityOf = ({ kind, quantity, unit }: Line) =>
  kind === "skipRent" ? formatDays(quantity) : `${formatExactly(quantity)} ${unit ?? ""}`.trim();
const ticketsOf = ({ tickets }: Line) =>
  tickets?.length && `${t("charges.tickets")}: ${tickets.join(", ")}`;
const rateOf = ({ vatRate }: Line) => `${formatNumber(vatRate)} %`;
const monthOf = (day: string) => `${Number(day.slice(5, 7))}/${day.slice(0, 4)}`;

function daysOf({ kind, coverage, dates, isDifference, billing }: Line) {
  if (!coverage) return dates.map(formatDayOfYear).join(", ");
  const { from, to, days, monthDays } = coverage;
  if (kind === "skipRent") return [...new Set([from, to])].map(formatDayOfYear).join(" – ");
  const part = days < monthDays ? ` (${t("invoices.daysOfMonth", { days, monthDays })})` : "";
  if (billing && isDifference) return [...new Set([from, to].map(monthOf))].join(" – ");
  // A prepaid period may lie in another year than its invoice.
  const format = billing ? formatDay : formatDayOfYear;
  const period = `${format(from)} – ${format(to)}${part}`;
  return isDifference ? t("invoices.nowCovers", { period }) : period;
}

const SEARCHED_FROM = 20;

export function Lines({ record: { lines, hasVat } }: { record: Api["Invoice"] }) {
  // The list's copy of a long invoice has no lines, and shows until the whole one arrives.
  if (!lines) return <LinearProgress aria-label={t("invoices.lines")} />;
  if (lines.length < SEARCHED_FROM) return <LineTable lines={lines} hasVat={hasVat} />;
  return <SearchedLines lines={lines} hasVat={hasVat} />;
}

interface Props {
  lines: Line[];
  hasVat: boolean;
}

function SearchedLines({ lines, hasVat }: Props) {
  const [search, setSearch] = useState("");
  const texts = useMemo(() => lines.map((line) => fold(dotted(line.place, nameOf(line)))), [lines]);
  const words = fold(search).split(" ");
  const found = lines.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
  return (
    <>
      <TextField
        type="search"
        size="small"
        label={t("crud.search")}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        helperText={`${formatNumber(found.length)} / ${formatNumber(lines.length)}`}
        sx={{ m: 2, mb: 1, width: "calc(100% - 32px)", maxWidth: 360 }}
      />
      <LineTable key={search} lines={found} hasVat={hasVat} />
    </>
  );
}

function LineTable({ lines, hasVat }: Props) {
  // A phone has room for two columns, so the other figures go under the name.
  const isWide = useMediaQuery((theme) => theme.breakpoints.up("sm"), { noSsr: true });
  function detailsOf(line: Line) {
    const days = dotted(daysOf(line), ticketsOf(line), line.vatExemption);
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
