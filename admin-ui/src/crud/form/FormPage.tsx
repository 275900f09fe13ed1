import { Alert, Button, Stack } from "@mui/material";
import { useMemo, useState } from "react";
import { Form, useDataProvider, useGetOne } from "react-admin";
import { useFormState, useWatch } from "react-hook-form";
import { Navigate, useNavigate, useParams } from "react-router";
import { get, newIdempotencyKey, post, put } from "../../api/client";
import { messageOf, Problem } from "../../api/problem";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { ActionBar } from "../ActionBar";
import {
  apiOf,
  formFieldsOf,
  pathTo,
  type Descriptor,
  type Stored,
  type Values,
} from "../descriptor";
import { Loaded, Page, Section } from "../Page";
import { useReloadAll } from "../useApi";
import { Conflict, type Clash } from "./Conflict";
import { Inputs } from "./Inputs";
import { errorsAt, formValues, isOffered, payloadOf } from "./payload";

export function EditPage({ descriptor }: { descriptor: Descriptor }) {
  // Read once and never again, or a colleague's change would slip under the form unseen.
  const snapshot = {
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
    placeholderData: undefined,
  };
  const [visit] = useState(newIdempotencyKey);
  const query = useGetOne<Stored>(
    descriptor.name,
    { id: Number(useParams().id), meta: { visit } },
    snapshot,
  );
  return (
    <Loaded query={query}>
      {(record) => <FormPage key={record.id} descriptor={descriptor} record={record} />}
    </Loaded>
  );
}

export function FormPage({
  descriptor,
  record: stored,
}: {
  descriptor: Descriptor;
  record?: Stored;
}) {
  const navigate = useNavigate();
  const reloadAll = useReloadAll();
  const [idempotencyKey] = useState(newIdempotencyKey);
  const dataProvider = useDataProvider();
  const [clash, setClash] = useState<Clash>();
  const [failure, setFailure] = useState<string>();
  const [saved, setSaved] = useState<Stored>();
  const fields = useMemo(() => formFieldsOf(descriptor), [descriptor]);
  const opened = useMemo(() => stored && asInForm(descriptor, stored), [descriptor, stored]);
  const start = useMemo(() => formValues(fields, opened), [fields, opened]);
  // After a conflict the form holds the colleague's changes too, and edits what they saved.
  const record = clash?.latest ?? opened;
  const api = apiOf(descriptor);
  const pageOf = (shown?: Stored) =>
    shown && !descriptor.isSingle
      ? pathTo.show(descriptor.name, shown.id)
      : pathTo.list(descriptor.name);

  async function save(values: Values) {
    const payload = wholePayload(descriptor, values, record);
    setFailure(undefined);
    try {
      const answer = record
        ? await put<Stored>(descriptor.isSingle ? api : `${api}/${record.id}`, {
            ...payload,
            version: record.version,
          })
        : await post<Stored>(api, { ...payload, ...descriptor.scope }, idempotencyKey);
      if (!record) await descriptor.afterCreate?.(answer, values);
      await reloadAll();
      showSuccess(t("crud.saved"));
      setSaved(answer);
    } catch (error) {
      if (record && error instanceof Problem && error.code === "STALE_VERSION") {
        const latest = descriptor.isSingle
          ? await get<Stored>(api)
          : (await dataProvider.getOne<Stored>(descriptor.name, { id: record.id })).data;
        setClash({ opened: record, latest: asInForm(descriptor, latest), mine: payload });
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
          {clash && <Conflict fields={fields} clash={clash} />}
          {failure && <Alert severity="error">{failure}</Alert>}
          <ActionBar>
            {descriptor.Notice && <Consequences descriptor={descriptor} record={record} />}
            <Submit label={t("common.save")} />
            <Button onClick={() => navigate(pageOf(record))} color="inherit">
              {t("common.cancel")}
            </Button>
          </ActionBar>
        </Stack>
      </Form>
    </Page>
  );
}

const asInForm = (descriptor: Descriptor, record: Stored) => descriptor.toForm?.(record) ?? record;

function wholePayload(descriptor: Descriptor, values: Values, record?: Stored) {
  const payload = payloadOf(formFieldsOf(descriptor), values, record);
  return descriptor.completePayload?.(payload, values, record) ?? payload;
}

function Consequences({ descriptor, record }: { descriptor: Descriptor; record?: Stored }) {
  const payload = wholePayload(descriptor, useWatch(), record);
  return (
    <Stack
      spacing={1}
      sx={{ width: "100%", maxHeight: "40vh", overflowY: "auto", "&:empty": { display: "none" } }}
    >
      {descriptor.Notice && <descriptor.Notice record={record} payload={payload} />}
    </Stack>
  );
}

function Sections({ descriptor, record }: { descriptor: Descriptor; record?: Stored }) {
  const values = useWatch();
  return descriptor.sections.map(({ title, fields, Extra }, index) => {
    const offered = formFieldsOf(descriptor, fields).filter((field) =>
      isOffered(field, values, record),
    );
    return (
      offered.length > 0 && (
        <Section key={index} title={title && t(title)}>
          <Inputs fields={offered} record={record} />
          {Extra && <Extra record={record} />}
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
