import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Typography,
} from "@mui/material";
import { useState } from "react";
import { put, request } from "../../api/client";
import type { Api } from "../../api/types";
import { LinkField } from "../../crud/LinkField";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

export function FeedDialog() {
  const [isOpen, setOpen] = useState(false);
  const { data } = useApi<Api["Feed"]>("calendarFeed");
  const create = useAction(() => put("calendarFeed", {}));
  const revoke = useAction(() => request("calendarFeed", { method: "DELETE" }));
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t("calendar.subscribe")}
      </Button>
      <Dialog open={isOpen} onClose={() => setOpen(false)} fullWidth>
        <DialogTitle>{t("calendar.subscribe")}</DialogTitle>
        <DialogContent>
          <Typography>{t("calendar.feedHint")}</Typography>
          {data?.url && <LinkField url={data.url} />}
        </DialogContent>
        <DialogActions sx={{ flexWrap: "wrap", gap: 1 }}>
          <Button color="inherit" onClick={() => setOpen(false)}>
            {t("common.close")}
          </Button>
          {data?.url ? (
            <>
              <Button color="error" loading={revoke.isPending} onClick={() => revoke.mutate()}>
                {t("calendar.revokeFeed")}
              </Button>
              <Button variant="contained" href={data.url.replace(/^https?/, "webcal")}>
                {t("calendar.openFeed")}
              </Button>
            </>
          ) : (
            <Button
              variant="contained"
              disabled={!data}
              loading={create.isPending}
              onClick={() => create.mutate()}
            >
              {t("calendar.createFeed")}
            </Button>
          )}
        </DialogActions>
      </Dialog>
    </>
  );
}
