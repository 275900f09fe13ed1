import { useState } from "react";
import { get, post } from "../../api/client";
import { Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import { upload } from "../../api/upload";
import { useJob } from "../../crud/jobs";
import { useAction } from "../../crud/useApi";

export type Source = { file: File } | { url: string } | "lastExtract";
export type Stage =
  "waiting" | "installing" | "downloading" | "cropping" | "building" | "addresses" | "locating";

/** Starts a build, and follows the last one, whoever started it. */
export function useMapBuild(roads: Api["Roads"]) {
  const [sending, setSending] = useState<{ share: number; stop(): void }>();

  async function send(file: File) {
    const { maxBytes, freeBytes, job } = await get<Api["Roads"]>("roads");
    // A browser does not hear a refusal until it has sent the whole file, if at all.
    if (file.size > maxBytes) throw new Problem(413, "MAP_TOO_LARGE");
    if (file.size > freeBytes) throw new Problem(507, "MAP_NO_SPACE");
    if (job?.status === "queued" || job?.status === "running") throw new Problem(409, "MAP_BUSY");
    const stopper = new AbortController();
    const onProgress = (share: number) => setSending({ share, stop: () => stopper.abort() });
    onProgress(0);
    try {
      return await upload<Api["Job"]>("roads/upload", file, { signal: stopper.signal, onProgress });
    } finally {
      setSending(undefined);
    }
  }

  const start = useAction((source: Source) => {
    if (source === "lastExtract") return post<Api["Job"]>("roads/rebuild");
    return "file" in source ? send(source.file) : post<Api["Job"]>("roads/download", source);
  });
  const jobId = Math.max(start.data?.id ?? 0, roads.job?.id ?? 0) || undefined;
  const job = useJob<Record<"located" | "doubtful" | "notFound", number>>(jobId);
  const { stage } = (job.query.data?.result ?? {}) as { stage?: Stage };
  return { start: start.mutate, isBusy: start.isPending || job.isRunning, sending, job, stage };
}

export type MapBuild = ReturnType<typeof useMapBuild>;
