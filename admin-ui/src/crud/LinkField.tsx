import { Box, Button, TextField } from "@mui/material";
import { t } from "../i18n/catalogue";
import { showSuccess } from "../ui/toastStore";

/** A link to pass on to someone. */
export function LinkField({ url }: { url: string }) {
  const copy = () => navigator.clipboard.writeText(url).then(() => showSuccess(t("crud.copied")));
  return (
    <Box sx={{ display: "flex", gap: 1, mt: 2 }}>
      <TextField
        label={t("crud.link")}
        value={url}
        onFocus={(event) => event.target.select()}
        slotProps={{ htmlInput: { readOnly: true } }}
      />
      {isSecureContext && (
        <Button onClick={copy} sx={{ flex: "none" }}>
          {t("crud.copy")}
        </Button>
      )}
    </Box>
  );
}
