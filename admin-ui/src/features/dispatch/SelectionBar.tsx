import { Box, Button, Menu, MenuItem, Paper, Typography } from "@mui/material";
import { useState } from "react";
import { plural, t } from "../../i18n/catalogue";
import type { Lane } from "./lanes";
import type { Dispatching } from "./useDispatching";

export function SelectionBar({ lanes, dispatching }: { lanes: Lane[]; dispatching: Dispatching }) {
  const [anchor, setAnchor] = useState<Element>();
  const { selected, isBusy } = dispatching;
  const assigned = selected.filter((pickup) => pickup.driverId);
  const isPinned = assigned.length > 0 && assigned.every((pickup) => pickup.isPinned);
  return (
    <Paper
      elevation={6}
      sx={{
        position: "sticky",
        bottom: 12,
        flex: "none",
        minHeight: 44,
        py: 0.25,
        display: "flex",
        flexWrap: "wrap",
        alignItems: "center",
        gap: 1,
        px: 2,
      }}
    >
      <Typography role="status" sx={{ fontWeight: 600, mr: 1 }}>
        {plural("common.pickupCount", selected.length)}
      </Typography>
      <Button
        variant="contained"
        loading={isBusy}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {t("pickups.assign")}
      </Button>
      <Button
        disabled={isBusy || !assigned.length}
        onClick={() => dispatching.togglePins(assigned)}
      >
        {t(isPinned ? "dispatch.unpin" : "dispatch.pin")}
      </Button>
      <Button
        disabled={isBusy || !assigned.length}
        onClick={() => dispatching.keepDrivers(assigned)}
      >
        {t("dispatch.keep")}
      </Button>
      <Button color="inherit" onClick={dispatching.clear} sx={{ ml: "auto" }}>
        {t("crud.unselect")}
      </Button>
      <Menu
        open={!!anchor}
        anchorEl={anchor}
        onClose={() => setAnchor(undefined)}
        onClick={() => setAnchor(undefined)}
      >
        {lanes.map(({ driver, driverId, color }) => (
          <MenuItem
            key={driverId}
            disabled={driver?.isAbsent}
            onClick={() => dispatching.assign(selected, driverId)}
          >
            <Box sx={{ width: 10, height: 10, mr: 1.5, borderRadius: "50%", bgcolor: color }} />
            {driver?.fullname ?? t("pickups.unassigned")}
          </MenuItem>
        ))}
      </Menu>
    </Paper>
  );
}
