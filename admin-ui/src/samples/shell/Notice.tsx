import { Typography } from "@mui/material";
import { t } from "../../i18n/catalogue";

export function Notice() {
  return (
    <Typography
      role="note"
      sx={{
        px: 2,
        py: 0.5,
        bgcolor: "var(--warning-surface)",
        fontSize: 12.5,
        fontWeight: 500,
        textAlign: "center",
      }}
    >
      {t("samples.shell.notice")}
    </Typography>
  );
}
