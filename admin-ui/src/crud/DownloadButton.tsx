import Download from "@mui/icons-material/FileDownloadOutlined";
import { Button } from "@mui/material";
import type { Query } from "../api/client";
import { download } from "../api/download";
import { useAction } from "./useApi";

export function DownloadButton({
  label,
  path,
  name,
  query,
}: {
  label: string;
  path: string;
  name: string;
  query?: Query;
}) {
  const save = useAction(() => download(path, name, { query }));
  return (
    <Button
      variant="outlined"
      startIcon={<Download />}
      loading={save.isPending}
      onClick={() => save.mutate()}
    >
      {label}
    </Button>
  );
}
