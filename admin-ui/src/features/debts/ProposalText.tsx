import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from "@mui/material";
import { useState } from "react";
import type { Api } from "../../api/types";
import { DownloadButton } from "../../crud/DownloadButton";
import { Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";

/** Its step and subject, which open its very words. */
export function ProposalText({ proposal }: { proposal: Api["ReminderProposal"] }) {
  const [isOpen, setOpen] = useState(false);
  const path = `reminders/preview/${proposal.customerId}`;
  const mail = useApi<Api["ReminderMail"]>(path, undefined, {
    enabled: isOpen,
    placeholderData: undefined,
  });
  const close = () => setOpen(false);
  return (
    <>
      <Button size="small" sx={{ ml: -0.5 }} onClick={() => setOpen(true)}>
        {`${proposal.step}. ${proposal.subject}`}
      </Button>
      <Dialog open={isOpen} onClose={close} fullWidth maxWidth="sm">
        <DialogTitle>{dotted(proposal.subject, proposal.customerName)}</DialogTitle>
        <DialogContent>
          <Loaded query={mail}>
            {({ paragraphs }) => (
              <Typography sx={{ whiteSpace: "pre-line" }}>{paragraphs.join("\n\n")}</Typography>
            )}
          </Loaded>
        </DialogContent>
        <DialogActions>
          <Button color="inherit" onClick={close}>
            {t("common.close")}
          </Button>
          <DownloadButton label="PDF" path={`${path}/pdf`} name={`${proposal.subject}.pdf`} />
        </DialogActions>
      </Dialog>
    </>
  );
}
