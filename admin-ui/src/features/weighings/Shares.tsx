import { Alert, Button, Checkbox, Link } from "@mui/material";
import { Link as RouterLink } from "react-router";
import { put } from "../../api/client";
import { can, canEdit } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { Empty, Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Tag } from "../../crud/Tag";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatInstant, formatNumber } from "../../i18n/format";
import { workOf } from "../../ui/stops";
import { sameWasteCode } from "../../ui/wasteCode";
import { FixShare } from "./FixShare";

export function Shares({ record }: { record: Api["Weighing"] }) {
  const findAgain = useAction(() =>
    put(`weighings/${record.id}`, { isChosen: false, version: record.version }),
  );
  const button = (
    <Button
      color="inherit"
      size="small"
      loading={findAgain.isPending}
      onClick={() => findAgain.mutate()}
    >
      {t("weighings.findAgain")}
    </Button>
  );
  return (
    <>
      {record.duplicateId && (
        <Alert severity="warning" sx={{ m: 2 }}>
          {`${t("weighings.duplicateHint")} `}
          <Link
            component={RouterLink}
            to={pathTo.show("weighings", record.duplicateId)}
            color="inherit"
          >
            {t("weighings.otherTicket")}
          </Link>
        </Alert>
      )}
      {record.isChosen && (
        <Alert severity="info" action={canEdit("weighings") && button} sx={{ m: 2 }}>
          {t("weighings.chosen")}
        </Alert>
      )}
      <Load record={record} />
    </>
  );
}

/** The ticket's pickups with their shares, and the others of its code from that day and the day before. */
function Load({ record }: { record: Api["Weighing"] }) {
  const period = { fromDate: addDays(record.date, -1), toDate: record.date };
  const query = useApi<Api["Pickup"][]>("pickups", {
    ...period,
    state: "done",
    driverId: record.driverId ?? undefined,
  });
  // An overdue pickup, or one that was reassigned, is on the ticket without being among those.
  const covered =
    useApi<Api["Pickup"][]>("pickups", { weighingId: record.id, state: "done" }).data ?? [];
  const shareOf = ({ id }: Api["Pickup"]) => record.shares.find(({ pickupId }) => pickupId === id);
  const toggle = useAction(({ id }: Api["Pickup"]) => {
    const others = record.pickupIds.filter((other) => other !== id);
    const pickupIds = others.length < record.pickupIds.length ? others : [...others, id];
    return put(`weighings/${record.id}`, { pickupIds, version: record.version });
  });
  const mayFix =
    can("fix_share", "weighings") &&
    record.netKg !== null &&
    (record.shares.length > 1 || record.shares.some(({ fixedKg }) => fixedKg !== null));
  // The weighbridge may class a skip's waste as it finds it.
  const isOfCode = ({ service, skipAction }: Api["Pickup"]) =>
    skipAction ? skipAction !== "deliver" : sameWasteCode(service.wasteCode, record.wasteCode);
  return (
    <Loaded query={query}>
      {(nearby) => {
        const pickups = new Map(
          [...nearby.filter(isOfCode), ...covered].map((pickup) => [pickup.id, pickup]),
        );
        return pickups.size ? (
          <PlainTable
            label={t("common.pickups")}
            rows={[...pickups.values()].sort((a, b) => b.reportedAt!.localeCompare(a.reportedAt!))}
            columns={[
              {
                label: "weighings.covers",
                show: (pickup) => (
                  <Checkbox
                    size="small"
                    checked={!!shareOf(pickup)}
                    disabled={!canEdit("weighings")}
                    onChange={() => toggle.mutate(pickup)}
                    slotProps={{ input: { "aria-label": pickup.pickupPlace.name } }}
                  />
                ),
              },
              { label: "weighings.time", show: ({ reportedAt }) => formatInstant(reportedAt!) },
              {
                label: "common.place",
                show: ({ id, pickupPlace }) => (
                  <RecordLink resource="pickups" id={id}>
                    {pickupPlace.name}
                  </RecordLink>
                ),
              },
              {
                label: "common.service",
                show: (pickup) => workOf(pickup, pickup.reportedQuantity ?? pickup.quantity),
              },
              {
                label: "common.weight",
                isNumeric: true,
                show(pickup) {
                  const share = shareOf(pickup);
                  return (
                    share &&
                    record.netKg !== null && (
                      <>
                        {share.isEstimated && <Tag label={t("weighings.estimated")} />}
                        {share.fixedKg !== null && <Tag label={t("weighings.fixed")} tone="info" />}
                        {formatNumber(share.kg)}
                      </>
                    )
                  );
                },
              },
              mayFix && {
                label: "weighings.share",
                isNumeric: true,
                show(pickup) {
                  const share = shareOf(pickup);
                  const place = pickup.pickupPlace.name;
                  return share && <FixShare ticket={record} share={share} place={place} />;
                },
              },
            ]}
          />
        ) : (
          <Empty text={t("crud.nothingHere")} />
        );
      }}
    </Loaded>
  );
}
