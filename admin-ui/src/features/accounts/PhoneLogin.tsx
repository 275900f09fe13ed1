import {
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from "@mui/material";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/format";

/** Shows the QR code that logs this driver in. */
export function PhoneLogin({ driver }: { driver: Api["User"] }) {
  const offer = useAction(() => post<Api["PhoneCode"]>(`users/${driver.id}/phoneCode`));
  const code = offer.data;
  return (
    <>
      <Button
        variant={driver.hasPassword ? "outlined" : "contained"}
        loading={offer.isPending}
        onClick={() => offer.mutate()}
      >
        {t("accounts.phoneLogin")}
      </Button>
      {code && (
        <Dialog open onClose={offer.reset} maxWidth="xs">
          <DialogTitle>{driver.fullname}</DialogTitle>
          <DialogContent sx={{ display: "grid", gap: 2, justifyItems: "center" }}>
            <Typography>{t("accounts.phoneHint", { time: formatTime(code.expiresAt) })}</Typography>
            <Box component="img" src={code.qrCode} alt="QR" sx={{ maxWidth: "100%" }} />
            <Typography variant="caption" color="textSecondary" sx={{ overflowWrap: "anywhere" }}>
              {code.loginUrl}
            </Typography>
          </DialogContent>
          <DialogActions>
            <Button onClick={offer.reset}>{t("common.close")}</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
