import { Box } from "@mui/material";
import { post } from "../../api/client";
import type { Stored } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";

export function PersonalData({ record: { id, customerName } }: { record: Stored }) {
  return (
    <Box sx={{ display: "flex", gap: 1, p: 2 }}>
      <DownloadButton
        label={t("crud.export")}
        path={`customers/${id}/personalData`}
        name={`${customerName}.zip`}
      />
      <DialogButton
        isDangerous
        label={t("customers.anonymise")}
        title={customerName}
        explanation={t("customers.anonymising")}
        act={() => post(`customers/${id}/anonymise`)}
      />
    </Box>
  );
}
