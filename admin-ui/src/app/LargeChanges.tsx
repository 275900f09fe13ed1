import { Box, LinearProgress, Paper, Stack, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { get } from "../api/client";
import { storedUser } from "../api/session";
import type { Api } from "../api/types";
import { useIsSaving } from "../api/writes";
import { useReloadAll } from "../crud/useApi";
import { t } from "../i18n/catalogue";
import { formatNumber } from "../i18n/format";

type Change = Api["LargeChange"];

const OFTEN_MS = 700;
const SELDOM_MS = 15_000;
// These are jobs, whose own screen shows how far they are.
const WITH_OWN_PROGRESS = ["imports.start", "invoices.run", "invoices.issue_many"];

const isOwn = (change: Change) => change.authorId === storedUser()?.id;

/** Shows the whole office that lists and sums are half changed, and reloads them afterwards. */
export function LargeChanges() {
  const isSaving = useIsSaving();
  const { data: changes = [] } = useQuery({
    queryKey: ["largeChanges"],
    queryFn: () => get<Change[]>("largeChanges"),
    refetchInterval: ({ state }) => (isSaving || state.data?.length ? OFTEN_MS : SELDOM_MS),
  });
  const isUnderway = changes.length > 0;
  const reloadAll = useEffectEvent(useReloadAll());
  useEffect(() => (isUnderway ? () => void reloadAll() : undefined), [isUnderway]);

  const shown = changes.filter(
    (change) => !(isOwn(change) && WITH_OWN_PROGRESS.includes(change.action ?? "")),
  );
  if (!shown.length) return null;
  return (
    <Paper
      role="status"
      elevation={8}
      // Above the dialog that has started the change, and clear of a page's own buttons.
      sx={{
        position: "fixed",
        top: { md: 8 },
        bottom: { xs: 8, md: "auto" },
        left: "50%",
        transform: "translateX(-50%)",
        zIndex: "snackbar",
        width: "min(340px, 100vw - 16px)",
        p: 2,
      }}
    >
      <Stack spacing={2}>
        {shown.map((change) => (
          <Progress key={change.key} change={change} />
        ))}
      </Stack>
    </Paper>
  );
}

function Progress({ change }: { change: Change }) {
  const title = t(isOwn(change) ? "app.ownLargeChange" : "app.othersLargeChange");
  const percent = Math.floor(100 * change.progress);
  return (
    <Box>
      <Box sx={{ display: "flex", justifyContent: "space-between", gap: 1 }}>
        <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
        <Typography noWrap sx={{ flexShrink: 0, color: "text.secondary" }}>
          {formatNumber(percent)} %
        </Typography>
      </Box>
      <LinearProgress
        aria-label={title}
        variant="determinate"
        value={percent}
        sx={{ my: 1, height: 8, borderRadius: 1 }}
      />
      <Typography variant="body2" sx={{ color: "text.secondary" }}>
        {t(isOwn(change) ? "app.ownLargeChangeHint" : "app.othersLargeChangeHint")}
      </Typography>
    </Box>
  );
}
