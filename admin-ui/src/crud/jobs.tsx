import { Alert, Box, Button, LinearProgress, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { get, request } from "../api/client";
import { Problem } from "../api/problem";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { Failure } from "./Page";
import { useAction, useReloadAll } from "./useApi";

const isOpen = (job?: Api["Job"]) => !job || job.status === "queued" || job.status === "running";

/** Follows a job until it ends, and then reloads whatever it may have changed. */
export function useJob<Result>(id: string | number | undefined) {
  const query = useQuery({
    queryKey: ["job", id],
    queryFn: () => get<Api["Job"]>(`jobs/${id}`),
    enabled: !!id,
    refetchInterval: ({ state }) => (isOpen(state.data) && !state.error ? 400 : false),
    staleTime: Infinity,
    meta: { isSnapshot: true },
  });
  const isRunning = !!id && !query.error && isOpen(query.data);
  const reloadAll = useEffectEvent(useReloadAll());
  useEffect(() => (isRunning ? () => void reloadAll() : undefined), [isRunning]);
  const { status, result } = query.data ?? {};
  const hasEndedEarly = status === "cancelled" || status === "failed";
  return {
    id,
    query,
    isRunning,
    result: status === "done" ? (result as Result) : undefined,
    /** What a job had stored by the time that it was cancelled or failed. */
    partialResult: hasEndedEarly && result ? (result as Result) : undefined,
  };
}

interface JobProps {
  job: ReturnType<typeof useJob>;
  label?: string;
}

export function JobProgress({ job: { id, query, isRunning }, label }: JobProps) {
  const cancel = useAction(() => request(`jobs/${id}`, { method: "DELETE" }));
  const { error, status, progress = 0, canCancel } = query.data ?? {};
  if (query.error) return <Failure {...query} />;
  if (error) return <Alert severity="error">{new Problem(error.status, error.code).message}</Alert>;
  if (status === "cancelled") return <Alert severity="info">{t("crud.stopped")}</Alert>;
  return (
    isRunning && (
      <ProgressBar
        label={label ?? t("crud.working")}
        share={progress}
        isStopping={cancel.isPending}
        onStop={canCancel ? () => cancel.mutate() : undefined}
      />
    )
  );
}

interface BarProps {
  label: string;
  share: number;
  isStopping?: boolean;
  onStop?(): void;
}

export function ProgressBar({ label, share, isStopping = false, onStop }: BarProps) {
  return (
    <Box sx={{ display: "flex", alignItems: "center", gap: 2, minHeight: 40 }}>
      <Typography>{label}</Typography>
      <LinearProgress
        aria-label={label}
        variant={share ? "determinate" : "indeterminate"}
        value={100 * share}
        sx={{ flex: 1, height: 8, borderRadius: 1 }}
      />
      {onStop && (
        <Button color="inherit" loading={isStopping} onClick={onStop}>
          {t("crud.stop")}
        </Button>
      )}
    </Box>
  );
}
