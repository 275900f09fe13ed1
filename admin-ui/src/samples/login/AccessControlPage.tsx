import { Button, Card, Stack } from "@mui/material";
import { useNavigate } from "react-router";
import type { Field } from "../../crud/descriptor";
import { Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { titleAt } from "../widgets/format";
import { Pair, Person, Split } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import { RowsTable } from "../widgets/RowsTable";
import { permits } from "./data";
import { RoleButtons } from "./RoleButtons";
import { useSession } from "./useSession";

const AREAS = ["admin", "driver", "client", "all"].map((subject, id) => ({ id, subject }));

export function AccessControlPage() {
  const navigate = useNavigate();
  const { user, ability, canRefresh, enter, refresh, logOut } = useSession();
  const open = (subject: string) =>
    permits(ability, "manage", subject)
      ? showSuccess(t("samples.login.allowed", { subject }))
      : navigate("/misc/not-authorized");
  const columns: Field<(typeof AREAS)[number]>[] = [
    { source: "subject", label: "samples.login.subject", show: ({ subject }) => subject },
    ...(["read", "manage"] as const).map((action) => ({
      source: action,
      label: `samples.login.${action}` as const,
      show: ({ subject }: { subject: string }) =>
        permits(ability, action, subject) ? (
          <Tag tone="success" label={t("crud.yes")} />
        ) : (
          <Tag label={t("crud.no")} />
        ),
    })),
    {
      source: "open",
      label: "samples.words.actions",
      isNumeric: true,
      show: ({ subject }) => (
        <Button size="small" onClick={() => open(subject)}>
          {t("samples.login.openArea")}
        </Button>
      ),
    },
  ];
  return (
    <Page narrow title={titleAt("/access-control")}>
      <Split columns="380px 1fr">
        <Section title={t("samples.login.account")}>
          <Stack spacing={2}>
            <Person
              name={user ? user.fullName || user.username : t("samples.login.guest")}
              avatar={user?.avatar}
              detail={user?.email}
            />
            <div>
              {user && <Pair label={t("samples.words.role")}>{user.role}</Pair>}
              <Pair label={t("samples.login.abilities")}>
                {ability.map(({ action, subject }) => `${action} ${subject}`).join(", ")}
              </Pair>
            </div>
            <RoleButtons logIn={(credentials) => enter("login", credentials)} />
            <Row>
              {!user && <LinkButton to="/pages/login-v1" label="samples.login.logIn" />}
              {canRefresh && <Button onClick={refresh}>{t("samples.login.refresh")}</Button>}
              {user && <Button onClick={logOut}>{t("common.logOut")}</Button>}
            </Row>
          </Stack>
        </Section>
        <Card>
          <RowsTable columns={columns} rows={AREAS} />
        </Card>
      </Split>
    </Page>
  );
}
