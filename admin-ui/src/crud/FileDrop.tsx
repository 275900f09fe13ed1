import Upload from "@mui/icons-material/UploadFileOutlined";
import { Button, Stack, Typography } from "@mui/material";
import { useRef, useState, type DragEvent } from "react";
import { t } from "../i18n/catalogue";

interface Props {
  hint: string;
  accept: string;
  isBusy: boolean;
  onFile(file: File): void;
}

export function FileDrop({ hint, accept, isBusy, onFile }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null) => files?.[0] && !isBusy && onFile(files[0]);
  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  }
  return (
    <Stack
      spacing={2}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
      sx={{
        alignItems: "center",
        p: 4,
        border: "2px dashed",
        borderColor: isOver ? "primary.main" : "divider",
        borderRadius: 1.5,
        bgcolor: isOver ? "action.hover" : undefined,
        textAlign: "center",
      }}
    >
      <Upload color="primary" sx={{ fontSize: 40 }} />
      <Typography sx={{ maxWidth: 560 }}>{hint}</Typography>
      <Button variant="contained" loading={isBusy} onClick={() => input.current?.click()}>
        {t("crud.chooseFile")}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          take(target.files);
          // So that the same file, once fixed, can be chosen again.
          target.value = "";
        }}
      />
    </Stack>
  );
}
