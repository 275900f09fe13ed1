import AttachFile from "@mui/icons-material/AttachFile";
import Delete from "@mui/icons-material/DeleteOutlined";
import Edit from "@mui/icons-material/EditOutlined";
import { Box, Button, IconButton, Link, TextField, Typography } from "@mui/material";
import { useRef, useState, type FormEvent } from "react";
import { newIdempotencyKey, post, put, request } from "../../api/client";
import { download } from "../../api/download";
import { Problem } from "../../api/problem";
import { can } from "../../api/rights";
import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";

type Note = Api["CustomerNote"];
const MAX_BYTES = 10_000_000;
const textField = fieldKinds<Note>().note("text", "common.note", { required: true });

export function NewNote({ customerId }: { customerId: number }) {
  const [text, setText] = useState("");
  const [key, setKey] = useState(newIdempotencyKey);
  const chooser = useRef<HTMLInputElement>(null);
  const save = useAction(async () => {
    await post("customerNotes", { customerId, text }, key);
    setText("");
    setKey(newIdempotencyKey());
  });
  const attach = useAction(async (file: File) => {
    if (file.size > MAX_BYTES) throw new Problem(413, "INVALID", { file: "notPdfOrImage" });
    const query = { customerId, name: file.name };
    await request("customerNotes/upload", { method: "POST", query, body: file });
  });

  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate();
  }

  return (
    <Box component="form" onSubmit={submit} sx={{ mb: 1.5 }}>
      <TextField
        label={t("desk.noteOfCall")}
        value={text}
        onChange={({ target }) => setText(target.value)}
        multiline
        fullWidth
        slotProps={{ htmlInput: { maxLength: 5000 } }}
      />
      <Row sx={{ mt: 1 }}>
        <Button type="submit" variant="outlined" disabled={!text.trim()} loading={save.isPending}>
          {t("desk.addNote")}
        </Button>
        <Button
          startIcon={<AttachFile />}
          loading={attach.isPending}
          onClick={() => chooser.current?.click()}
        >
          {t("desk.attach")}
        </Button>
        <Typography variant="caption" color="textSecondary">
          {t("desk.attachHint")}
        </Typography>
      </Row>
      <input
        ref={chooser}
        type="file"
        hidden
        accept="application/pdf,image/jpeg,image/png,image/webp"
        onChange={({ target }) => {
          if (target.files?.[0]) attach.mutate(target.files[0]);
          target.value = "";
        }}
      />
    </Box>
  );
}

export function NoteText({ note: { id, fileName, text } }: { note: Note }) {
  const save = useAction(() => download(`customerNotes/${id}/file`, fileName!));
  return (
    <>
      {fileName && (
        <Link component="button" onClick={() => save.mutate()} sx={{ textAlign: "left" }}>
          {fileName}
        </Link>
      )}
      <Box sx={{ whiteSpace: "pre-line" }}>{text}</Box>
    </>
  );
}

export function NoteButtons({ note }: { note: Note }) {
  const [asked, setAsked] = useState<"edit" | "remove">();
  const isOwn = note.author?.id === storedUser()?.id;
  if (!can("update", "customerNotes")) return null;
  if (!isOwn && storedUser()?.access !== "full") return null;
  const path = `customerNotes/${note.id}`;
  const onClose = () => setAsked(undefined);
  return (
    <Row sx={{ gap: 0, flexWrap: "nowrap" }}>
      <IconButton size="small" aria-label={t("desk.editNote")} onClick={() => setAsked("edit")}>
        <Edit fontSize="small" />
      </IconButton>
      <IconButton size="small" aria-label={t("crud.remove")} onClick={() => setAsked("remove")}>
        <Delete fontSize="small" />
      </IconButton>
      {asked === "edit" && (
        <ActionDialog
          label={t("desk.editNote")}
          submitLabel={t("common.save")}
          fields={[textField]}
          record={note}
          act={(_, __, { text }) => put(path, { text, version: note.version })}
          onClose={onClose}
        />
      )}
      {asked === "remove" && (
        <ActionDialog
          isDangerous
          label={t("crud.remove")}
          title={t("desk.removeForGood")}
          explanation={note.fileName ?? note.text}
          act={() => request(path, { method: "DELETE" })}
          onClose={onClose}
        />
      )}
    </Row>
  );
}
