import More from "@mui/icons-material/MoreVert";
import Route from "@mui/icons-material/RouteOutlined";
import { IconButton, Menu, MenuItem } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { HandOverDialog } from "./HandOverDialog";
import { idsOf, openPickupsOf, type Lane } from "./lanes";
import { PaperDialog } from "./PaperDialog";
import type { Dispatching } from "./useDispatching";

interface Props {
  lane: Lane;
  name: string;
  board: Api["Board"];
  dispatching: Dispatching;
}

export function LaneMenu({ lane, name, board, dispatching }: Props) {
  const [anchor, setAnchor] = useState<Element>();
  const [dialog, setDialog] = useState<"handOver" | "closeRoute">();
  const open = openPickupsOf(lane.stops);
  const close = () => setDialog(undefined);
  const routePath = `/route?driverId=${lane.driverId}&date=${board.date}`;

  if (dispatching.isReadOnly)
    return (
      lane.driver && (
        <IconButton
          size="small"
          edge="end"
          component={Link}
          to={routePath}
          aria-label={`${t("common.route")}: ${name}`}
        >
          <Route fontSize="small" />
        </IconButton>
      )
    );

  return (
    <>
      <IconButton
        size="small"
        edge="end"
        aria-label={t("dispatch.laneActions", { name })}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <More fontSize="small" />
      </IconButton>
      <Menu
        open={!!anchor}
        anchorEl={anchor}
        onClose={() => setAnchor(undefined)}
        onClick={() => setAnchor(undefined)}
      >
        <MenuItem
          disabled={!open.length}
          onClick={() => dispatching.select(openPickupsOf(lane.shown), true)}
        >
          {t("dispatch.selectLane")}
        </MenuItem>
        {lane.driver && [
          <MenuItem key="route" component={Link} to={routePath}>
            {t("common.route")}
          </MenuItem>,
          <MenuItem
            key="keepRound"
            disabled={!lane.stops.length}
            onClick={() => dispatching.keepRound(lane.driver!)}
          >
            {t("rounds.keep")}
          </MenuItem>,
          <MenuItem key="handOver" disabled={!open.length} onClick={() => setDialog("handOver")}>
            {t("dispatch.handOver")}
          </MenuItem>,
          <MenuItem
            key="closeRoute"
            disabled={!open.length || board.date > today()}
            onClick={() => setDialog("closeRoute")}
          >
            {t("dispatch.closeRoute")}
          </MenuItem>,
        ]}
      </Menu>
      {dialog === "handOver" && (
        <HandOverDialog
          board={board}
          driver={lane.driver!}
          onHandedOver={dispatching.remember}
          onClose={close}
        />
      )}
      {dialog === "closeRoute" && (
        <PaperDialog
          date={board.date}
          driver={lane.driver!}
          notDone={idsOf(dispatching.selected)}
          onClose={close}
        />
      )}
    </>
  );
}
