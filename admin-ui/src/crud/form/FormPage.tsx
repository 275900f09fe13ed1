import { Alert, Button, Stack } from "@mui/material";
import { useMemo, useState } from "react";
import { Form, useGetOne } from "react-admin";
import { useFormState, useWatch } from "react-hook-form";
import { Navigate, useNavigate, useParams } from "react-router";
import { get, newIdempotencyKey, post, put } from "../../api/client";
import { messageOf, Problem } from "../../api/problem";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { showFailure, showSuccess } from "../../ui/toastStore";
import { ActionBar } from "../ActionBar";
import { apiOf, fieldsOf, forThisUser, pathTo, type Descriptor, type Stored, type Values } from "../descriptor";
import { text } from "../messages";
import { Loaded, Page, Section } from "../Page";
import { useReloadAll } from "../useApi";
import { Conflict } from "./Conflict";
import { Inputs } from "./Inputs";
import { errorsAt, formValues, isOffered, payloadOf } from "./payload";

export function EditPage({ descriptor }: { descriptor: Descriptor }) {
  // Read once and never again, or a colleague's change would slip under the form unseen.
  const snapshot = { staleTime: Infinity, gcTime: 0, meta: { isSnapshot: true }, placeholderData: undefined };
  const [visit] = useState(newIdempotencyKey);
  const query = useGetOne<Stored>(descriptor.name, { id: Number(useParams().id), meta: { visit } }, snapshot);
  return (
    <Loaded query={query}>{(record) => <FormPage key={record.id} descriptor={descriptor} record={record} />}</Loaded>
  );
}

export function FormPage({ descriptor, record }: { descriptor: Descriptor; record?: Stored }) {
  const navigate = useNavigate();
  const reloadAll = useReloadAll();
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [conflict, setConflict] = useState<{ latest: Stored; mine: Values }>();
  const [failure, setFailure] = useState<string>();
  const [saved, setSaved] = useState<Stored>();
  const fields = useMemo(() => fieldsOf(descriptor), [descriptor]);
  const start = useMemo(() => formValues(fields, record), [fields, record]);
  const api = apiOf(descriptor);
  const pageOf = (shown?: Stored) =>
    shown && !descriptor.isSingle ? pathTo.show(descriptor.name, shown.id) : pathTo.list(descriptor.name);

  async function save(values: Values) {
    const payload = payloadOf(fields, values, record);
    setFailure(undefined);
    try {
      const answer = record
        ? await put<Stored>(descriptor.isSingle ? api : `${api}/${record.id}`, {
            ...payload,
            version: (conflict?.latest ?? record).version,
          })
        : await post<Stored>(api, { ...payload, ...descriptor.scope }, idempotencyKey);
      await descriptor.afterSave?.(answer, values, record).catch((error) => showFailure(messageOf(error)));
      await reloadAll();
      showSuccess(t(text.saved));
      setSaved(answer);
    } catch (error) {
      if (record && error instanceof Problem && error.code === "STALE_VERSION") {
        const [latest] = [await get<Stored | Stored[]>(api, { id: record.id })].flat();
        setConflict({ latest: latest!, mine: payload });
        return { root: { serverError: error.message } };
      }
      const errors = errorsAt(
        fields.map(({ source }) => source),
        error,
      );
      if (!errors) setFailure(messageOf(error));
      return errors ?? { root: { serverError: messageOf(error) } };
    }
  }

  return (
    <Page
      narrow
      title={record ? descriptor.titleOf(record) : t(descriptor.labels.create!)}
      parent={{ title: t(descriptor.labels.list), path: pathTo.list(descriptor.name) }}
    >
      {/* Leaving from within `save` would race the warning, to which the form is still unsaved. */}
      {saved && <Navigate to={pageOf(saved)} replace state={{ inviteUrl: saved.inviteUrl }} />}
      <Form
        defaultValues={start}
        onSubmit={save}
        warnWhenUnsavedChanges={!saved}
        disableInvalidFormNotification
        noValidate
      >
        <Stack spacing={2}>
          <Sections descriptor={descriptor} record={record} />
          {conflict && record && <Conflict fields={fields} opened={record} {...conflict} />}
          {failure && <Alert severity="error">{failure}</Alert>}
          <ActionBar>
            <Submit label={t(common.save)} />
            <Button onClick={() => navigate(pageOf(record))} color="inherit">
              {t(common.cancel)}
            </Button>
          </ActionBar>
        </Stack>
      </Form>
    </Page>
  );
}

function Sections({ descriptor, record }: { descriptor: Descriptor; record?: Stored }) {
  const values = useWatch();
  return descriptor.sections.map(({ title, fields, Extra }, index) => {
    const offered = forThisUser(fields).filter((field) => isOffered(field, values, record));
    return (
      offered.length > 0 && (
        <Section key={index} title={title && t(title)}>
          <Inputs fields={offered} record={record} />
          {Extra && <Extra />}
        </Section>
      )
    );
  });
}

export function Submit({ label, color }: { label: string; color?: "error" }) {
  return (
    <Button type="submit" variant="contained" color={color} loading={useFormState().isSubmitting}>
      {label}
    </Button>
  );
}
