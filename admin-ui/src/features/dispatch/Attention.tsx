import { Box, Button, Card, Chip, CircularProgress, Typography } from "@mui/material";
import { useState, type ReactNode } from "react";
import { useGetList } from "react-admin";
import { Link } from "react-router";
import { newIdempotencyKey, post, put } from "../../api/client";
import { today } from "../../api/installation";
import { hasPermission } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { useAction, useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDayOfYear, formatNumber } from "../../i18n/format";
import { Amends } from "../complaints/complaints";
import { SetState } from "../pickups/actions";
import { serviceOf } from "../../ui/stops";
import { FollowUp, TryAgain } from "../pickups/FollowUp";
import { Review } from "../pickups/Review";
import { useNextWorkday } from "../skips/useNextWorkday";

type Pickup = Api["Pickup"];
const SUGGESTED = 3;
const LISTED = 10;

interface Undoable {
  onAssigned(undoKey: string): void;
}

type Waiting = Pick<Pickup, "id" | "pickupPlace" | "service">;

function useQueue<R extends Waiting>(
  resource: string,
  label: Key,
  filter: Values,
  describe: (record: R) => { facts: string[]; actions: ReactNode },
) {
  const { data = [], total = 0 } = useGetList<R>(
    resource,
    {
      filter,
      sort: { field: resource === "pickups" ? "date" : "id", order: "ASC" },
      pagination: { page: 1, perPage: LISTED },
    },
    { refetchInterval: 15_000 },
  );
  return {
    resource,
    label,
    filter,
    total,
    rows: data.map((record) => ({ record: record as Waiting, ...describe(record) })),
  };
}

const factsOf = ({ date, reason }: Pickup) => [
  formatDayOfYear(date),
  ...(reason ? [t(`reasons.${reason}`)] : []),
];

/** What waits for a decision, whichever day the board shows. Express orders are open from the start. */
export function Attention({ onAssigned }: Undoable) {
  const [chosen, setChosen] = useState<Key | null>("common.express");
  const nextWorkday = useNextWorkday() ?? today();
  const suggesting = (pickup: Pickup) => ({
    facts: factsOf(pickup),
    actions: <Suggestions pickup={pickup} onAssigned={onAssigned} />,
  });
  const queues = [
    useQueue<Pickup>(
      "pickups",
      "common.express",
      { isExpress: true, isUnassigned: true, state: "planned" },
      suggesting,
    ),
    // No round takes a skip's job, so each one needs a dispatcher.
    useQueue<Pickup>(
      "pickups",
      "skips.withoutDriver",
      {
        skipAction: ["deliver", "exchange", "empty", "remove"],
        isUnassigned: true,
        state: "planned",
        fromDate: today(),
        toDate: nextWorkday,
      },
      suggesting,
    ),
    useQueue<Pickup>(
      "pickups",
      "states.failed",
      { state: "failed", isClosed: false, fromDate: addDays(today(), -7) },
      (pickup) => ({
        facts: factsOf(pickup),
        actions: <FollowUp ids={[pickup.id]} size="small" />,
      }),
    ),
    useQueue<Pickup>("pickups", "pickups.overdue", { isOverdue: true }, (pickup) => ({
      facts: [formatDayOfYear(pickup.date), pickup.driver?.fullname ?? t("pickups.unassigned")],
      actions: <Overdue pickup={pickup} />,
    })),
    useQueue<Pickup>("pickups", "pickups.needsReview", { needsReview: true }, (pickup) => ({
      // The reason is one report's alone, and each report has its own line.
      facts: [formatDayOfYear(pickup.date)],
      actions: <Review id={pickup.id} size="small" />,
    })),
    useQueue<Api["Complaint"]>(
      "complaints",
      "complaints.list",
      { isResolved: false },
      (complaint) => ({
        facts: [formatDayOfYear(complaint.createdAt), t(`complaints.kinds.${complaint.kind}`)],
        actions: <Amends record={complaint} size="small" />,
      }),
    ),
  ].filter((queue) => queue.total);
  const open = queues.find((queue) => queue.label === chosen);
  if (!queues.length) return null;
  return (
    <Card component="section" aria-label={t("dispatch.attention")} sx={{ flex: "none" }}>
      <Box
        sx={{ display: "flex", flexWrap: "wrap", alignItems: "center", gap: 1, px: 1.5, py: 0.75 }}
      >
        <Typography variant="body2" sx={{ fontWeight: 600 }}>
          {t("dispatch.attention")}
        </Typography>
        {queues.map(({ label, total }) => (
          <Chip
            key={label}
            size="small"
            label={`${t(label)} ${formatNumber(total)}`}
            color={label === "common.express" ? "error" : "warning"}
            variant={label === chosen ? "filled" : "outlined"}
            aria-expanded={label === chosen}
            onClick={() => setChosen(label === chosen ? null : label)}
          />
        ))}
        {open && (
          <Button
            size="small"
            component={Link}
            to={pathTo.list(open.resource, open.filter)}
            sx={{ ml: "auto", py: 0, minHeight: 0 }}
          >
            {t("crud.openList")}
          </Button>
        )}
      </Box>
      <Box component="ul" sx={{ m: 0, p: 0, maxHeight: { lg: 168 }, overflowY: "auto" }}>
        {open?.rows.map(({ record, facts, actions }) => (
          <Box
            component="li"
            key={record.id}
            sx={{
              display: "flex",
              flexWrap: "wrap",
              alignItems: "center",
              gap: 1,
              px: 1.5,
              py: 0.5,
              borderTop: 1,
              borderColor: "divider",
            }}
          >
            <Typography variant="body2" sx={{ flex: "1 1 320px" }}>
              <RecordLink resource={open.resource} id={record.id}>
                {record.pickupPlace.name}
              </RecordLink>
              {["", serviceOf(record), ...facts].join(" · ")}
            </Typography>
            {hasPermission("dispatch") && actions}
          </Box>
        ))}
      </Box>
    </Card>
  );
}

/** It is done later, or the office says what became of it. */
function Overdue({ pickup }: { pickup: Pickup }) {
  return (
    <>
      <TryAgain
        ids={[pickup.id]}
        size="small"
        moveTo={(date) => put(`pickups/${pickup.id}`, { date, version: pickup.version })}
      />
      <SetState id={pickup.id} size="small" />
    </>
  );
}

function Suggestions({ pickup, onAssigned }: Undoable & { pickup: Pickup }) {
  const { data = [], isPending } = useApi<Api["Suggestion"][]>("board/suggestions", {
    pickupId: pickup.id,
  });
  const assign = useAction(async (driverId: number) => {
    const undoKey = newIdempotencyKey();
    await post("board/move", {
      moves: [{ pickupIds: [pickup.id], fromDriverId: null, driverId }],
      undoKey,
    });
    onAssigned(undoKey);
  });
  if (isPending)
    return <CircularProgress size={18} aria-label={t("common.loading")} sx={{ m: 0.75 }} />;
  return data.slice(0, SUGGESTED).map(({ driverId, fullname, minutes }, index) => (
    <Button
      key={driverId}
      size="small"
      variant={index ? "outlined" : "contained"}
      disabled={assign.isPending}
      onClick={() => assign.mutate(driverId)}
    >
      {minutes === null ? fullname : `${fullname} +${minutes} min`}
    </Button>
  ));
}
