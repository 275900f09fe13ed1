import BugReport from "@mui/icons-material/BugReportOutlined";
import { IconButton, Tooltip } from "@mui/material";
import { useState } from "react";
import { post } from "../../api/client";
import type { Values } from "../../crud/descriptor";
import { ActionDialog } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { description } from "./bugReports";

async function report(payload: Values, idempotencyKey: string) {
  await post(
    "bugReports",
    { ...payload, page: (location.pathname + location.search).slice(0, 2000) },
    idempotencyKey,
  );
  showSuccess(t("feedback.thanks"));
}

export default function BugReportWidget() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Tooltip title={t("feedback.report")}>
        <IconButton color="inherit" onClick={() => setOpen(true)}>
          <BugReport />
        </IconButton>
      </Tooltip>
      {isOpen && (
        <ActionDialog
          label={t("feedback.report")}
          fields={[description]}
          act={report}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
