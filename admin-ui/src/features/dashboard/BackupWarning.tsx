import { Alert, AlertTitle } from "@mui/material";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatInstant } from "../../i18n/format";

export function BackupWarning({ trouble, lastMadeAt }: Api["BackupWarning"]) {
  const last = lastMadeAt
    ? t("backups.last", { at: formatInstant(lastMadeAt) })
    : t("backups.none");
  return (
    <Alert severity={trouble === "overdue" ? "warning" : "error"}>
      <AlertTitle>{t(`backups.troubles.${trouble}`)}</AlertTitle>
      {`${last} ${t("backups.advice")}`}
    </Alert>
  );
}
