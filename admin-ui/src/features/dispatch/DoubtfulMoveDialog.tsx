import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from "@mui/material";
import { useId } from "react";
import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";
import { NotCarried } from "../pickups/NotCarried";
import { notCarried, type BoardPickup } from "./lanes";
import type { DoubtfulMove } from "./useDispatching";

export function DoubtfulMoveDialog({
  driver,
  pickups,
  onSettle,
}: DoubtfulMove & { onSettle(agreed: BoardPickup[]): void }) {
  const titleId = useId();
  const refused = new Set(notCarried(driver, pickups));
  const carried = pickups.filter((pickup) => !refused.has(pickup));
  return (
    <Dialog open onClose={() => onSettle([])} fullWidth maxWidth="sm" aria-labelledby={titleId}>
      <DialogTitle id={titleId}>{dotted(driver.fullname, driver.vehicle?.name)}</DialogTitle>
      <DialogContent>
        <NotCarried services={[...refused].map(({ service }) => service)} />
      </DialogContent>
      <DialogActions>
        <Button color="inherit" onClick={() => onSettle([])}>
          {t("common.back")}
        </Button>
        {carried.length > 0 && (
          <Button onClick={() => onSettle(carried)}>{t("dispatch.assignCarried")}</Button>
        )}
        <Button variant="contained" color="warning" onClick={() => onSettle(pickups)}>
          {t("dispatch.assignAnyway")}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
