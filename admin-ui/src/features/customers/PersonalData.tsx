import { Box } from "@mui/material";
import { post } from "../../api/client";
import type { Stored } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { DialogButton } from "../../crud/form/DialogButton";
import { text as crud } from "../../crud/messages";
import { t } from "../../i18n/catalogue";
import { text } from "./messages";

export function PersonalData({ record: { id, customerName } }: { record: Stored }) {
  return (
    <Box sx={{ display: "flex", gap: 1, p: 2 }}>
      <DownloadButton
        label={t(crud.export)}
        path={`customers/${id}/personalData`}
        name={`${customerName}.zip`}
      />
      <DialogButton
        isDangerous
        label={t(text.anonymise)}
        title={customerName}
        explanation={t(text.anonymising)}
        act={() => post(`customers/${id}/anonymise`)}
      />
    </Box>
  );
}
