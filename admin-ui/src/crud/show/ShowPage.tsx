import { Alert, Box, Button, Card, Tab, Tabs, Typography } from "@mui/material";
import { useGetOne } from "react-admin";
import { Link, useLocation, useNavigate, useParams } from "react-router";
import { put, request } from "../../api/client";
import { can, canEdit } from "../../api/rights";
import { t } from "../../i18n/catalogue";
import {
  allows,
  apiOf,
  canRestore,
  forThisUser,
  pathTo,
  type Descriptor,
  type Stored,
} from "../descriptor";
import { DialogButton } from "../form/DialogButton";
import { LinkField } from "../LinkField";
import { Columns, Loaded, Page, Section } from "../Page";
import { useAction } from "../useApi";
import { useUrlState } from "../useUrlState";
import { MapCard, type Located } from "./MapCard";
import { Trail } from "./Trail";

interface Props {
  descriptor: Descriptor;
  record: Stored;
}

export function ShowPage({ descriptor }: { descriptor: Descriptor }) {
  const query = useGetOne<Stored>(descriptor.name, { id: Number(useParams().id) });
  const inviteUrl: string | undefined = useLocation().state?.inviteUrl;
  const { Banner, Overview, Details } = descriptor;
  const parent = { title: t(descriptor.labels.list), path: pathTo.list(descriptor.name) };
  return (
    <Loaded query={query}>
      {(record) => (
        <Page
          title={descriptor.titleOf(record)}
          parent={parent}
          actions={<Actions descriptor={descriptor} record={record} />}
        >
          {record.isActive === false && <Deactivated descriptor={descriptor} record={record} />}
          {inviteUrl && (
            <Alert severity="info" sx={{ "& .MuiAlert-message": { flex: 1 } }}>
              {t("crud.invitation")}
              <LinkField url={inviteUrl} />
            </Alert>
          )}
          {Banner && <Banner record={record} />}
          {Overview && <Overview record={record} />}
          {descriptor.hasPosition ? (
            <Columns least={380}>
              <Facts descriptor={descriptor} record={record} />
              <MapCard places={[record as Stored & Located]} />
            </Columns>
          ) : (
            <Facts descriptor={descriptor} record={record} />
          )}
          {Details && <Details record={record} />}
          <Panels descriptor={descriptor} record={record} />
        </Page>
      )}
    </Loaded>
  );
}

function Actions({ descriptor, record }: Props) {
  const navigate = useNavigate();
  const { removal, Actions: Own, MainAction } = descriptor;
  if (record.isActive === false) return null;

  async function remove() {
    await request(`${apiOf(descriptor)}/${record.id}`, { method: "DELETE" });
    if (removal?.erases ?? (!descriptor.hasIsActive && !removal?.applies))
      await navigate(pathTo.list(descriptor.name));
  }

  return (
    <>
      {removal && allows(descriptor, "delete") && (removal.applies?.(record) ?? true) && (
        <DialogButton
          isDangerous
          label={t(removal.action)}
          title={descriptor.titleOf(record)}
          explanation={t(removal.consequence)}
          act={remove}
        >
          {removal.Notice && <removal.Notice record={record} />}
        </DialogButton>
      )}
      {Own && <Own record={record} />}
      {canEdit(apiOf(descriptor)) && (descriptor.isEditable?.(record) ?? true) && (
        <Button
          component={Link}
          to={pathTo.edit(descriptor.name, record.id)}
          variant={MainAction ? "outlined" : "contained"}
        >
          {t("crud.edit")}
        </Button>
      )}
      {MainAction && <MainAction record={record} />}
    </>
  );
}

function Deactivated({ descriptor, record }: Props) {
  const restore = useAction(() => put(`${apiOf(descriptor)}/${record.id}`, { isActive: true }));
  const successorId = descriptor.successorOf?.(record);
  if (successorId) {
    const link = (
      <Button color="inherit" component={Link} to={pathTo.show(descriptor.name, successorId)}>
        {t("merging.open")}
      </Button>
    );
    return (
      <Alert severity="info" action={link}>
        {t("merging.wasMerged")}
      </Alert>
    );
  }
  const button = (
    <Button color="inherit" loading={restore.isPending} onClick={() => restore.mutate()}>
      {t("crud.restore")}
    </Button>
  );
  return (
    <Alert severity="warning" action={canRestore(descriptor) && button}>
      {t("crud.deactivated")}
    </Alert>
  );
}

/** An e-mail address or an IBAN would be cut in two by one column. */
const hasLongWord = (value: unknown) => typeof value === "string" && /\S{20}/.test(value);

export function Facts({ descriptor, record }: Props) {
  const facts = forThisUser(descriptor.sections.flatMap((section) => section.fields))
    .map((field) => ({ field, value: field.show?.(record) }))
    .filter(({ value }) => value != null && value !== "" && value !== false);
  return (
    <Section>
      <Box
        component="dl"
        sx={{
          display: "grid",
          gap: 2.5,
          m: 0,
          gridTemplateColumns: "repeat(auto-fill, minmax(min(200px, 45%), 1fr))",
        }}
      >
        {facts.map(({ field, value }) => (
          <Box
            key={field.source}
            sx={{
              gridColumn: field.isWide ? "1 / -1" : hasLongWord(value) ? "span 2" : undefined,
              overflowWrap: "anywhere",
            }}
          >
            <Typography component="dt" variant="caption" color="textSecondary">
              {t(field.label)}
            </Typography>
            <Typography component="dd" sx={{ whiteSpace: "pre-line" }}>
              {value}
            </Typography>
          </Box>
        ))}
      </Box>
    </Section>
  );
}

function Panels({ descriptor, record }: Props) {
  const panels = forThisUser(descriptor.panels);
  const titles = [
    ...panels.map(({ title }) => title),
    ...(can("read", "audit") && !descriptor.isLog ? (["crud.trail"] as const) : []),
  ];
  const [{ panel }, change] = useUrlState({ panel: "0" });
  const chosen = titles[Number(panel)] ? Number(panel) : 0;
  const Panel = panels[chosen]?.Panel;
  if (!titles.length) return null;
  return (
    <Card>
      <Tabs
        value={chosen}
        onChange={(_, index) => change({ panel: String(index) })}
        variant="scrollable"
      >
        {titles.map((title) => (
          <Tab key={title} label={t(title)} />
        ))}
      </Tabs>
      {Panel ? (
        <Panel key={record.id} record={record} />
      ) : (
        <Trail descriptor={descriptor} record={record} />
      )}
    </Card>
  );
}
