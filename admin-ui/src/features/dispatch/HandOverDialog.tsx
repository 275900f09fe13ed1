import { Checkbox, Divider, FormControlLabel, FormGroup } from "@mui/material";
import { useState } from "react";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { ActionDialog } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { tellOutcome } from "../pickups/actions";
import { NotCarried, NotCarriedBy } from "../pickups/NotCarried";
import { idsOf, notCarried } from "./lanes";

export function HandOverDialog({
  board,
  driver,
  onHandedOver,
  onClose,
}: {
  board: Api["Board"];
  driver: Api["Lane"];
  onHandedOver(undoKey: string): void;
  onClose(): void;
}) {
  const others = board.lanes.filter((lane) => lane.driverId !== driver.driverId && !lane.isAbsent);
  const equipped = others.filter((lane) => lane.vehicle);
  const [toDriverIds, setTakers] = useState(
    (equipped.length ? equipped : others).map((lane) => lane.driverId),
  );
  const [isAbsent, setAbsent] = useState(true);
  const takers = others.filter((lane) => toDriverIds.includes(lane.driverId));
  const handed = board.pickups.filter((pickup) => pickup.driverId === driver.driverId);
  const carriedByNone = takers.reduce((pickups, taker) => notCarried(taker, pickups), handed);

  async function handOver(_: unknown, key: string) {
    const asked = {
      date: board.date,
      driverId: driver.driverId,
      toDriverIds,
      isAbsent,
      undoKey: key,
    };
    const { assigned, skipped } = await post<Api["Assigned"]>("board/handOver", asked, key);
    onHandedOver(key);
    tellOutcome(assigned, skipped);
  }

  return (
    <ActionDialog
      label={t("dispatch.handOver")}
      title={driver.fullname}
      explanation={t("dispatch.handOverHint")}
      act={handOver}
      onClose={onClose}
    >
      <FormGroup>
        {others.map(({ driverId, fullname, vehicle }) => (
          <FormControlLabel
            key={driverId}
            label={vehicle ? `${fullname} · ${vehicle.name}` : fullname}
            control={<Checkbox />}
            checked={toDriverIds.includes(driverId)}
            disabled={toDriverIds.length === 1 && toDriverIds[0] === driverId}
            onChange={(_, isOn) =>
              setTakers(
                isOn ? [...toDriverIds, driverId] : toDriverIds.filter((id) => id !== driverId),
              )
            }
          />
        ))}
        <Divider sx={{ my: 1 }} />
        <FormControlLabel
          label={t("dispatch.recordAbsence")}
          control={<Checkbox />}
          checked={isAbsent}
          onChange={(_, isOn) => setAbsent(isOn)}
        />
      </FormGroup>
      {takers.length === 1 && carriedByNone.length > 0 && (
        <NotCarriedBy driverId={takers[0]!.driverId} which={{ pickupIds: idsOf(handed) }} />
      )}
      {takers.length > 1 && <NotCarried services={carriedByNone.map(({ service }) => service)} />}
    </ActionDialog>
  );
}
