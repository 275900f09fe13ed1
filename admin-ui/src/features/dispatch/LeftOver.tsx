import { Alert, AlertTitle, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { keysIn, t } from "../../i18n/catalogue";
import { dotted, formatNumber, times } from "../../i18n/format";
import { grouped } from "./lanes";

const PLACES_NAMED = 12;

interface Props {
  reason: Api["Unassigned"]["reason"];
  pickups: Api["Unassigned"][];
  board: Api["Board"];
}

/** What a proposal leaves out for one reason. By service first, since a vehicle or a site for it is the usual cure. */
export function LeftOver({ reason, pickups, board }: Props) {
  const ids = new Set(pickups.map(({ pickupId }) => pickupId));
  const services = [
    ...grouped(
      board.pickups.filter(({ id }) => ids.has(id)),
      ({ service }) => service,
    ),
  ].sort(([, a], [, b]) => b.length - a.length);
  const places = [...new Set(pickups.map(({ name }) => name))];
  const unnamed = places.length - PLACES_NAMED;
  const reasons = { ...keysIn("routing.fault"), ...keysIn("dispatch.leftBecause") };
  return (
    <Alert severity="warning">
      <AlertTitle>{`${t("dispatch.left")} (${formatNumber(pickups.length)}): ${t(reasons[reason])}`}</AlertTitle>
      {services.map(([service, group]) => (
        <div key={service}>{times(group.length, service)}</div>
      ))}
      <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
        {dotted(
          ...places.slice(0, PLACES_NAMED),
          unnamed > 0 && t("crud.andMore", { count: unnamed }),
        )}
      </Typography>
    </Alert>
  );
}
