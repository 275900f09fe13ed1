import { Alert, AlertTitle, Box, Button } from "@mui/material";
import { RecordLink } from "../../crud/fields/references";
import { t } from "../../i18n/catalogue";
import { formatDayOfYear } from "../../i18n/format";
import type { Dispatching } from "./useDispatching";

const EXCEPTIONS_LISTED = 200;

/** What the dispatcher's last step left them to read. */
export function BoardNotices({ dispatching }: { dispatching: Dispatching }) {
  const { undoRefusal, exceptions } = dispatching;
  return (
    <>
      {undoRefusal && (
        <Alert
          severity="warning"
          sx={{ flex: "none" }}
          action={
            <>
              <Button color="inherit" size="small" onClick={dispatching.forgetLastStep}>
                {t("dispatch.skipStep")}
              </Button>
              <Button color="inherit" size="small" onClick={dispatching.dismissUndoRefusal}>
                {t("common.close")}
              </Button>
            </>
          }
        >
          {`${t("dispatch.notUndone")} ${undoRefusal}`}
        </Alert>
      )}
      {exceptions.length > 0 && (
        <Alert
          severity="info"
          sx={{ flex: "none" }}
          closeText={t("common.close")}
          onClose={dispatching.dismissExceptions}
        >
          <AlertTitle>{t("dispatch.keptExcept", { count: exceptions.length })}</AlertTitle>
          <Box component="ul" sx={{ m: 0, pl: 2, maxHeight: 84, overflowY: "auto" }}>
            {exceptions.slice(0, EXCEPTIONS_LISTED).map(({ pickupId, date, name, reason }) => (
              <li key={pickupId}>
                <RecordLink resource="pickups" id={pickupId}>
                  {name}
                </RecordLink>
                {` · ${formatDayOfYear(date)} · ${t(reason === "pinned" ? "dispatch.pinnedToAnother" : "dispatch.driverAway")}`}
              </li>
            ))}
          </Box>
        </Alert>
      )}
    </>
  );
}
