import {
  Box,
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
import { TargetSelect } from "../../crud/TargetSelect";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { placeTarget } from "../places/places";

/** The link of all the customer's places, or of the one that they choose. */
export function FeedDialog() {
  const [isOpen, setOpen] = useState(false);
  const [placeId, setPlaceId] = useState("");
  const path = placeId ? `calendarFeed/places/${placeId}` : "calendarFeed";
  // While another place's link loads, the earlier one must not stand in for it.
  const { data } = useApi<Api["Feed"]>(path, undefined, { placeholderData: undefined });
  const create = useAction(() => put(path, {}));
  const revoke = useAction(() => request(path, { method: "DELETE" }));
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t("calendar.subscribe")}
      </Button>
      <Dialog open={isOpen} onClose={() => setOpen(false)} fullWidth>
        <DialogTitle>{t("calendar.subscribe")}</DialogTitle>
        <DialogContent>
          <Typography>{t("calendar.feedHint")}</Typography>
          <Box sx={{ my: 2, "& .MuiAutocomplete-root": { maxWidth: "none" } }}>
            <TargetSelect
              target={placeTarget}
              label={t("calendar.feedPlace")}
              value={placeId}
              onChange={setPlaceId}
            />
          </Box>
          <Typography variant="body2" color="text.secondary">
            {t(placeId ? "calendar.feedOfPlace" : "calendar.feedOfAll")}
          </Typography>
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
