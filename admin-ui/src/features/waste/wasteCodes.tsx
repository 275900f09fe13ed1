import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
} from "@mui/material";
import { useState } from "react";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { FileDrop } from "../../crud/FileDrop";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

function LoadCodes() {
  const [isOpen, setOpen] = useState(false);
  const { mutate, isPending, data } = useAction((file: File) =>
    post<Api["LoadedCodes"]>("wasteCodes/import", file),
  );
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t("waste.load")}
      </Button>
      <Dialog open={isOpen} onClose={() => setOpen(false)} fullWidth>
        <DialogTitle>{t("waste.load")}</DialogTitle>
        <DialogContent>
          <Stack spacing={2}>
            <FileDrop
              hint={t("waste.noCodes")}
              accept=".csv,.txt,.xlsx,.xls,.ods"
              isBusy={isPending}
              onFile={mutate}
            />
            {data && (
              <Alert>{t("waste.loaded", { created: data.created, updated: data.updated })}</Alert>
            )}
            {!!data?.skippedRows.length && (
              <Alert severity="warning">
                {t("waste.skipped", { rows: data.skippedRows.join(", ") })}
              </Alert>
            )}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setOpen(false)}>{t("common.close")}</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

const f = fieldKinds<Api["WasteCode"]>();
const isHazardous = f.flag("isHazardous", "waste.isHazardous", {
  initial: () => false,
  bulk: true,
});
const fields = [
  f.text("code", "services.wasteCode", { required: true }),
  f.text("name", "common.name", { required: true }),
  isHazardous,
];

export const wasteCodes: Descriptor<Api["WasteCode"]> = {
  name: "wasteCodes",
  labels: { list: "waste.codes", create: "waste.newCode", empty: "waste.noCodes" },
  removal: { action: "crud.remove", consequence: "waste.codeGoes" },
  titleOf: ({ code, name }) => `${code} ${name}`,
  sort: { field: "code", order: "ASC" },
  columns: fields,
  filters: [isHazardous],
  sections: [{ fields }],
  ListActions: () => can("load", "wasteCodes") && <LoadCodes />,
};
