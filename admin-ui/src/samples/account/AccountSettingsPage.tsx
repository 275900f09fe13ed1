import { Stack } from "@mui/material";
import type { Field, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Loaded, Page, Section } from "../../crud/Page";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { records, useSample } from "../server/client";
import { titleAt } from "../widgets/format";
import { EditForm, EmailInput } from "../widgets/forms";
import { Split } from "../widgets/layout";
import { SideList } from "../widgets/SideList";
import type { AccountSettings } from "./data";

type Part = {
  tab: string;
  title: Key;
  of(settings: AccountSettings): Values;
  fields: Field<Values>[];
};

const field = fieldKinds<Values>();
const { github, twitter, facebook, google, ...linkedOnly } = keysIn("samples.account.networks");
const each = (labels: Record<string, Key>, kind: typeof field.text) =>
  Object.entries(labels).map(([source, label]) => kind(source, label));

const TABS = [
  { value: "general", label: t("samples.account.general"), icon: "User" },
  { value: "info", label: t("samples.account.info"), icon: "File" },
  { value: "social", label: t("samples.account.social"), icon: "Link" },
  { value: "notification", label: t("samples.account.notification"), icon: "Mail" },
];
const PARTS: Part[] = [
  {
    tab: "general",
    title: "samples.account.general",
    of: ({ general }) => general,
    fields: [
      field.text("username", "samples.words.username", { required: true }),
      field.text("fullName", "common.fullname", { required: true }),
      field.text("email", "common.email", { required: true, Input: EmailInput }),
      field.text("company", "samples.words.company"),
    ],
  },
  {
    tab: "info",
    title: "samples.account.info",
    of: ({ info }) => info,
    fields: [
      field.note("bio", "samples.account.about"),
      field.day("dob", "samples.account.dob"),
      ...each(
        {
          country: "samples.words.country",
          website: "samples.words.website",
          phone: "common.phone",
        },
        field.text,
      ),
    ],
  },
  {
    tab: "social",
    title: "samples.account.social",
    of: ({ social }) => social.socialLinks,
    fields: each({ twitter, facebook, google, ...linkedOnly }, field.text),
  },
  {
    tab: "social",
    title: "samples.account.connections",
    of: ({ social }) => social.connections,
    fields: each({ twitter, google, facebook, github }, field.flag),
  },
  {
    tab: "notification",
    title: "samples.account.notification",
    of: ({ notification }) => notification,
    fields: each(keysIn("samples.account.notifications"), field.flag),
  },
];

export function AccountSettingsPage() {
  const [{ tab }, change] = useUrlState({ tab: "general" });
  const query = useSample<AccountSettings>("/account-setting/data");
  return (
    <Page narrow title={titleAt("/pages/account-settings")}>
      <Split columns="200px 1fr">
        <SideList items={TABS} chosen={tab} onChoose={(chosen) => change({ tab: chosen })} />
        <Loaded query={query}>
          {(settings) => (
            <Stack spacing={2}>
              {PARTS.filter((part) => part.tab === tab).map(({ title, of, fields }) => (
                <Section key={title} title={t(title)}>
                  <EditForm
                    fields={fields}
                    record={of(settings)}
                    save={(values) => Object.assign(of(records.accountSettings), values)}
                  />
                </Section>
              ))}
            </Stack>
          )}
        </Loaded>
      </Split>
    </Page>
  );
}
