import { Alert, Box } from "@mui/material";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { DownloadButton } from "../../crud/DownloadButton";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { balanceOf } from "./balance";

export function PersonalData({ record }: { record: Api["Customer"] }) {
  const { id, customerName } = record;
  const { label, value } = balanceOf(record);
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
      >
        {Number(record.balance) !== 0 && (
          <Alert severity="warning">
            {t("customers.anonymisingOpenAccount", { balance: `${label}: ${value}` })}
          </Alert>
        )}
      </DialogButton>
    </Box>
  );
}
