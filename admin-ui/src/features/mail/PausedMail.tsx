import { Alert, AlertTitle, Box, Button } from "@mui/material";
import { Link } from "react-router";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { useAction, useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/format";
import { errorInWords } from "./MailError";

const LOOK_EVERY_MS = 60_000;
// So that the notice goes soon after the mail does.
const LOOK_WHILE_PAUSED_MS = 5000;

/** Stands above every page of the office for as long as the mail server takes no mail. */
export function PausedMail() {
  const isPaused = !!useApi<Api["Sending"]>("mails/sending").data?.pause;
  const refetchInterval = isPaused ? LOOK_WHILE_PAUSED_MS : LOOK_EVERY_MS;
  const sending = useApi<Api["Sending"]>("mails/sending", undefined, { refetchInterval }).data;
  const resume = useAction(() => post("mails/resume"));
  if (!sending?.pause) return null;
  return (
    <Alert severity="warning" sx={{ mb: 2, overflowWrap: "anywhere", displayPrint: "none" }}>
      <AlertTitle>{plural("mails.paused", sending.waiting)}</AlertTitle>
      {errorInWords(sending.pause)}{" "}
      {t("mails.nextAttempt", { time: formatTime(sending.pause.retryAt) })}
      <Box sx={{ display: "flex", flexWrap: "wrap", gap: 1, mt: 1 }}>
        {can("resume", "mails") && (
          <Button
            size="small"
            color="inherit"
            variant="outlined"
            loading={resume.isPending}
            onClick={() => resume.mutate()}
          >
            {t("mails.tryNow")}
          </Button>
        )}
        {can("list", "mails") && (
          <Button size="small" color="inherit" component={Link} to={pathTo.list("mails")}>
            {t("mails.list")}
          </Button>
        )}
      </Box>
    </Alert>
  );
}
