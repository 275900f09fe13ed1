import { Box, Button, ListItemButton, ListItemText, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { get } from "../../api/client";
import { today } from "../../api/installation";
import { TABS, type Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Empty, Loaded, Section } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDayWithWeekday, times } from "../../i18n/format";
import { Complain } from "../complaints/complaints";
import { useArrival } from "../pickups/Arrival";
import { outcomeOf } from "../pickups/reportText";
import { StateTags } from "../pickups/StateTags";

const SHOWN = 6;
// The longest period that one call projects.
const DAYS_PROJECTED = 399;
const YEARS_PROJECTED = 2;

type Upcoming = Api["Pickup"] | Api["ProjectedPickup"];

/** Pickups are stored only some weeks ahead. Later ones come from the plans. */
async function nextPickups() {
  const range = [0, SHOWN - 1];
  const filter = { state: "planned", fromDate: today() };
  const found: Upcoming[] = await get<Api["Pickup"][]>("pickups", {
    filter,
    sort: ["date", "ASC"],
    range,
  });
  let fromDate = today();
  // Once in any case, since a stored order may lie later than a projected pickup.
  for (let year = 0; year === 0 || (year < YEARS_PROJECTED && !found.length); year++) {
    const toDate = addDays(fromDate, DAYS_PROJECTED);
    found.push(
      ...(await get<Api["ProjectedPickup"][]>("calendar/projected", {
        filter: { fromDate, toDate },
        range,
      })),
    );
    fromDate = addDays(toDate, 1);
  }
  return found.sort((a, b) => a.date.localeCompare(b.date)).slice(0, SHOWN);
}

export function Next() {
  const query = useQuery({ queryKey: ["nextPickups"], queryFn: nextPickups });
  return (
    <Section title={t("dashboard.next")}>
      <Loaded query={query}>
        {(pickups) =>
          pickups.length ? (
            pickups.map((pickup, index) => <PickupRow key={index} pickup={pickup} />)
          ) : (
            <Empty text={t("dashboard.noneAhead")} />
          )
        }
      </Loaded>
    </Section>
  );
}

export function Latest() {
  const filter = { state: ["done", "failed"], toDate: today() };
  const query = useApi<Api["Pickup"][]>("pickups", {
    filter,
    sort: ["date", "DESC"],
    range: [0, SHOWN - 1],
  });
  return (
    <Section title={t("dashboard.latest")}>
      <Loaded query={query}>
        {(pickups) =>
          pickups.length ? (
            pickups.map((pickup) => <PickupRow key={pickup.id} pickup={pickup} />)
          ) : (
            <Empty text={t("dashboard.noneBehind")} />
          )
        }
      </Loaded>
    </Section>
  );
}

/** Pickups whose day has passed without a report. */
export function Unconfirmed() {
  const filter = { state: "planned", toDate: addDays(today(), -1) };
  const pickups =
    useApi<Api["Pickup"][]>("pickups", { filter, sort: ["date", "DESC"], range: [0, SHOWN] })
      .data ?? [];
  if (!pickups.length) return null;
  return (
    <Section title={t("customerPickups.unconfirmed")}>
      <Typography color="textSecondary" gutterBottom>
        {t("customerPickups.unconfirmedHint")}
      </Typography>
      {pickups.slice(0, SHOWN).map((pickup) => (
        <PickupRow
          key={pickup.id}
          pickup={pickup}
          action={<Complain pickup={pickup} size="small" />}
        />
      ))}
      {pickups.length > SHOWN && (
        <Button component={Link} to={pathTo.list("pickups", { state: "planned", tab: TABS.PAST })}>
          {t("customerPickups.showAll")}
        </Button>
      )}
    </Section>
  );
}

function PickupRow({ pickup, action }: { pickup: Upcoming; action?: ReactNode }) {
  const isStored = "id" in pickup;
  const arrival = useArrival(isStored ? pickup : undefined);
  return (
    <Box sx={{ display: "flex", alignItems: "center", gap: 2 }}>
      <ListItemButton
        component={Link}
        to={
          isStored
            ? pathTo.show("pickups", pickup.id)
            : pathTo.show("servicePlans", pickup.servicePlanId)
        }
        sx={{ gap: 1, mx: -1, px: 1, py: 0.25, borderRadius: 1 }}
      >
        <ListItemText
          primary={`${arrival ?? formatDayWithWeekday(pickup.date)} · ${pickup.pickupPlace.name}`}
          secondary={isStored ? outcomeOf(pickup) : times(pickup.quantity, pickup.service.name)}
        />
        {!action && (
          <StateTags
            {...(isStored ? pickup : { state: "planned", date: pickup.date, isExpress: false })}
          />
        )}
      </ListItemButton>
      <Box sx={{ flex: "none", "&:empty": { display: "none" } }}>{action}</Box>
    </Box>
  );
}
