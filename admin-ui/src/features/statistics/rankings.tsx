import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDistance, formatMoney, formatNumber, formatTonnes } from "../../i18n/format";
import { chargesOf, nameIn, unpricedIn, useGroups } from "./Breakdown";
import type { PeriodFilter } from "./PeriodBar";
import { Ranking } from "./Ranking";

type Props = { filter: PeriodFilter };

const costOf = ({ cost }: { cost: string }) => ({ value: Number(cost), shown: formatMoney(cost) });

export function ByGroup({ filter, group }: Props & { group: "service" | "customer" | "place" }) {
  return (
    <Ranking
      title={t(`statistics.by.${group}`)}
      query={useGroups(filter, [group])}
      barOf={(row) => ({
        name: nameIn(row, group),
        ...costOf(row),
        detail: row.unpricedCount ? unpricedIn(row) : undefined,
        to: chargesOf(row, filter),
      })}
    />
  );
}

export function ByDriver({ filter }: Props) {
  const perPickup = ({ distanceM, routedCount }: Api["DriverTotal"]) =>
    routedCount > 0 &&
    t("statistics.perPickup", { distance: formatDistance(distanceM / routedCount, 2) });
  return (
    <Ranking
      title={t("statistics.by.driver")}
      query={useApi<Api["DriverTotal"][]>("statistics/drivers", filter)}
      limit={100}
      barOf={(row) => ({
        name: row.fullname ?? t("statistics.noDriver"),
        ...costOf(row),
        detail: dotted(plural("common.pickupCount", row.pickupCount), perPickup(row)),
        to: pathTo.list("charges", {
          ...filter,
          ...(row.driverId ? { driverId: row.driverId } : { hasDriver: false }),
        }),
      })}
    />
  );
}

export function Weights({ filter }: Props) {
  const period = new URLSearchParams(
    Object.entries(filter).map(([name, value]) => [name, String(value)]),
  );
  return (
    <Ranking
      title={t("statistics.by.waste")}
      color="info.main"
      query={useApi<Api["WasteRecord"][]>("wasteRecords", { ...filter, groupBy: "code" })}
      barOf={({ wasteCode, wasteName, tonnes, isEstimated }) => ({
        name: `${wasteCode} ${wasteName ?? ""}`,
        value: tonnes,
        shown: `${isEstimated ? "≈ " : ""}${formatTonnes(tonnes)} t`,
        to: `/waste?${period}&code=${wasteCode}`,
      })}
    />
  );
}

export function Failures({ filter }: Props) {
  return (
    <Ranking
      title={t("statistics.by.reason")}
      color="error.main"
      query={useApi<Api["FailureCount"][]>("statistics/failures", filter)}
      barOf={({ reason, count }) => ({
        name: t(`reasons.${reason}`),
        value: count,
        shown: formatNumber(count),
        to: pathTo.list("pickups", { ...filter, state: "failed", reason }),
      })}
    />
  );
}
