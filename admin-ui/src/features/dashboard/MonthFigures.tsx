import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { Columns, Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatChange, formatDayOfYear, formatMoney } from "../../i18n/format";
import { region } from "../../i18n/locale";

const tonnes = new Intl.NumberFormat(region, { maximumFractionDigits: 1 });
const formatWeight = (value: number | string) => `${tonnes.format(Number(value))} t`;

/** This month so far, beside the same days of the last. */
export function MonthFigures() {
  return (
    <Loaded query={useApi<Api["Month"]>("dashboard/month")}>
      {({ this: now, last, pastDue }) => {
        const period = new URLSearchParams({ fromDate: now.fromDate, toDate: now.toDate });
        function figureOf(name: "cost" | "tonnes" | "owed", format: typeof formatWeight) {
          const change = Number(last[name]) > 0 && Number(now[name]) / Number(last[name]) - 1;
          const before = { day: formatDayOfYear(last.toDate), value: format(last[name]) };
          return {
            label: t(`dashboard.month.${name}`),
            value: format(now[name]),
            detail: dotted(
              change !== false && formatChange(change),
              t("dashboard.month.before", before),
            ),
          };
        }
        return (
          <Columns least={200}>
            <Figure {...figureOf("cost", formatMoney)} to={`/statistics?${period}`} />
            <Figure {...figureOf("tonnes", formatWeight)} to={`/waste?${period}`} />
            <Figure {...figureOf("owed", formatMoney)} to="/debtors" />
            <Figure
              label={t("dashboard.month.pastDue")}
              value={formatMoney(pastDue)}
              detail={t("dashboard.month.ofOwed")}
              color={Number(pastDue) ? "error.main" : undefined}
              to={pathTo.list("invoices", { status: "pastDue" })}
            />
          </Columns>
        );
      }}
    </Loaded>
  );
}
