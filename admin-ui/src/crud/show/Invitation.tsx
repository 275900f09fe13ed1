import { Alert, Box, Button, TextField } from "@mui/material";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { text } from "../messages";

export function Invitation({ url }: { url: string }) {
  const copy = () => navigator.clipboard.writeText(url).then(() => showSuccess(t(text.copied)));
  return (
    <Alert severity="info" sx={{ "& .MuiAlert-message": { flex: 1 } }}>
      {t(text.invitation)}
      <Box sx={{ display: "flex", gap: 1, mt: 1.5 }}>
        <TextField
          label={t(text.link)}
          value={url}
          onFocus={(event) => event.target.select()}
          slotProps={{ htmlInput: { readOnly: true } }}
        />
        {isSecureContext && <Button onClick={copy}>{t(text.copy)}</Button>}
      </Box>
    </Alert>
  );
}
