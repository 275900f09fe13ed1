import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { Columns, Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatChange, formatMoney, formatNumber } from "../../i18n/format";
import type { PeriodFilter } from "./PeriodBar";
import { periodBefore } from "./periods";

const FIGURES = [
  { name: "cost", format: formatMoney, list: "charges", only: {} },
  { name: "pickupCount", format: formatNumber, list: "pickups", only: { state: "done" } },
  {
    name: "serviceUsingCount",
    format: formatNumber,
    list: "serviceUsings",
    only: { isCancelled: false },
  },
] as const;

export function Totals({ filter }: { filter: PeriodFilter }) {
  const earlier = useApi<Api["Statistics"]>("statistics", {
    ...filter,
    ...periodBefore(filter),
  }).data;
  const query = useApi<Api["Statistics"]>("statistics", filter);
  const unweighed = useApi<Api["ChargeTotal"]>(
    "charges/total",
    { ...filter, isUnweighed: true },
    { enabled: !!query.data?.unpricedCount },
  ).data;
  return (
    <Loaded query={query}>
      {(totals) => (
        <Columns least={200}>
          {FIGURES.map(({ name, format, list, only }) => {
            const change =
              Number(earlier?.[name]) > 0
                ? ` (${formatChange(Number(totals[name]) / Number(earlier![name]) - 1)})`
                : "";
            return (
              <Figure
                key={name}
                label={t(`statistics.${name}`)}
                value={format(totals[name])}
                detail={earlier && `${t("statistics.before")}: ${format(earlier[name])}${change}`}
                to={pathTo.list(list, { ...filter, ...only })}
              />
            );
          })}
          {totals.unpricedCount > 0 && (
            <Figure
              label={t("statistics.unpriced")}
              value={formatNumber(totals.unpricedCount)}
              detail={dotted(
                !!unweighed?.count && `${t("charges.unweighed")}: ${formatNumber(unweighed.count)}`,
                t("statistics.unpricedHint"),
              )}
              color="warning.main"
              to={pathTo.list("charges", { ...filter, isUnpriced: true })}
            />
          )}
        </Columns>
      )}
    </Loaded>
  );
}
