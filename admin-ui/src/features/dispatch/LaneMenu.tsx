import More from "@mui/icons-material/MoreVert";
import { IconButton, Menu, MenuItem } from "@mui/material";
import { useState } from "react";
import { Link } from "react-router";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { ActionDialog } from "../../crud/form/DialogButton";
import { plural, t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { tellOutcome } from "../pickups/actions";
import { HandOverDialog } from "./HandOverDialog";
import { openPickupsOf, type Lane } from "./lanes";
import { text } from "./messages";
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
  const done = open.filter((pickup) => !dispatching.has([pickup]));
  const close = () => setDialog(undefined);

  async function closeRoute(_: unknown, key: string) {
    const report = { ids: done.map(({ id }) => id), state: "done" };
    const { ids, skipped } = await post<Api["Reported"]>("pickups/states", report, key);
    tellOutcome(ids, skipped);
  }

  return (
    <>
      <IconButton
        size="small"
        edge="end"
        aria-label={t(text.laneActions, { name })}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <More fontSize="small" />
      </IconButton>
      <Menu open={!!anchor} anchorEl={anchor} onClose={() => setAnchor(undefined)} onClick={() => setAnchor(undefined)}>
        <MenuItem disabled={!open.length} onClick={() => dispatching.select(openPickupsOf(lane.shown), true)}>
          {t(text.selectLane)}
        </MenuItem>
        {lane.driver && [
          <MenuItem key="route" component={Link} to={`/route?driverId=${lane.driverId}&date=${board.date}`}>
            {t(common.route)}
          </MenuItem>,
          <MenuItem key="handOver" disabled={!open.length} onClick={() => setDialog("handOver")}>
            {t(text.handOver)}
          </MenuItem>,
          <MenuItem
            key="closeRoute"
            disabled={!done.length || board.date > today()}
            onClick={() => setDialog("closeRoute")}
          >
            {t(text.closeRoute)}
          </MenuItem>,
        ]}
      </Menu>
      {dialog === "handOver" && <HandOverDialog board={board} driver={lane.driver!} onClose={close} />}
      {dialog === "closeRoute" && (
        <ActionDialog
          label={t(text.closeRoute)}
          title={name}
          explanation={t(text.closeRouteHint, {
            done: plural(common.pickupCount, done.length),
            left: plural(common.pickupCount, open.length - done.length),
          })}
          act={closeRoute}
          onClose={close}
        />
      )}
    </>
  );
}
