import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  Typography,
  type ButtonProps,
} from "@mui/material";
import { useState, type ReactNode } from "react";
import { Form, RecordContextProvider } from "react-admin";
import { newIdempotencyKey } from "../../api/client";
import { messageOf, Problem } from "../../api/problem";
import { t } from "../../i18n/catalogue";
import type { Field, Values } from "../descriptor";
import { useReloadAll } from "../useApi";
import { Submit } from "./FormPage";
import { Inputs } from "./Inputs";
import { errorsAt, formValues, payloadOf } from "./payload";

interface DialogProps {
  label: string;
  submitLabel?: string;
  title?: string;
  explanation?: ReactNode;
  fields?: Field<never>[];
  /** What the fields start with. Only what differs from it is then sent. */
  record?: object;
  isDangerous?: boolean;
  isWide?: boolean;
  children?: ReactNode;
  act(payload: Values, idempotencyKey: string, values: Values): Promise<unknown>;
}

/** A button that asks for confirmation, or for a few values, and then acts. */
export function DialogButton({ button, ...dialog }: DialogProps & { button?: ButtonProps }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="outlined"
        color={dialog.isDangerous ? "error" : "primary"}
        {...button}
        onClick={() => setOpen(true)}
      >
        {dialog.label}
      </Button>
      {isOpen && <ActionDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}

export function ActionDialog({
  label,
  submitLabel = label,
  title,
  explanation,
  fields = [],
  record,
  isDangerous,
  isWide,
  children,
  act,
  onClose,
}: DialogProps & { onClose(): void }) {
  const reloadAll = useReloadAll();
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [start] = useState(() => formValues(fields, record as never));
  const [failure, setFailure] = useState<string>();

  async function submit(values: Values) {
    try {
      await act(payloadOf(fields, values, record as never), idempotencyKey, values);
      onClose();
      await reloadAll();
    } catch (error) {
      // Otherwise every further try would be refused for the same old version.
      if (error instanceof Problem && error.code === "STALE_VERSION") void reloadAll();
      const errors = errorsAt(Object.keys(start), error);
      setFailure(errors ? undefined : messageOf(error));
      return errors;
    }
  }

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      maxWidth={isWide ? "md" : "xs"}
      onClick={(event) => event.stopPropagation()}
    >
      <RecordContextProvider value={undefined}>
        <Form defaultValues={start} onSubmit={submit} disableInvalidFormNotification noValidate>
          <DialogTitle>{title ?? label}</DialogTitle>
          <DialogContent>
            <Stack spacing={2} sx={{ pt: 1 }}>
              {explanation && <Typography component="div">{explanation}</Typography>}
              {fields.length > 0 && <Inputs fields={fields} columns={isWide ? 2 : 1} />}
              {children}
              {failure && <Alert severity="error">{failure}</Alert>}
            </Stack>
          </DialogContent>
          <DialogActions>
            <Button color="inherit" onClick={onClose}>
              {t("common.back")}
            </Button>
            <Submit label={submitLabel} color={isDangerous ? "error" : undefined} />
          </DialogActions>
        </Form>
      </RecordContextProvider>
    </Dialog>
  );
}
