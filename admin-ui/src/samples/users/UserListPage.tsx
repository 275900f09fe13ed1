import { Card } from "@mui/material";
import { keysOf, type Field } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { DialogButton } from "../../crud/form/DialogButton";
import { Columns, Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn, t } from "../../i18n/catalogue";
import { formatCount } from "../../i18n/format";
import { initials } from "../invented/pictures";
import { discard, post, useSample } from "../server/client";
import { Choice, SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Person } from "../widgets/layout";
import { LinkButton, TextLink } from "../widgets/links";
import { RemoveButton } from "../widgets/RemoveButton";
import { FIRST_PAGE, Pages, RowsTable } from "../widgets/RowsTable";
import type { User } from "./data";
import { email, membership, userFields } from "./fields";

const COLUMNS: Field<User>[] = [
  {
    source: "fullName",
    label: "common.fullname",
    show: ({ id, fullName, avatar, company }) => (
      <Person
        name={<TextLink to={`/apps/user/view/${id}`}>{fullName}</TextLink>}
        avatar={avatar}
        detail={company}
      />
    ),
  },
  email,
  ...membership,
  {
    source: "actions",
    label: "samples.words.actions",
    isNumeric: true,
    show: ({ id, fullName }) => (
      <>
        <LinkButton to={`/apps/user/edit/${id}`} label="crud.edit" variant="text" size="small" />
        <RemoveButton isQuiet name={fullName} act={() => discard("/apps/users/delete", { id })} />
      </>
    ),
  },
];

export function UserListPage() {
  const [asked, change] = useUrlState({
    ...FIRST_PAGE,
    q: "",
    role: "",
    currentPlan: "",
    status: "",
  });
  const query = useSample<{ users: User[]; total: number }>("/api/users/list/data", asked);
  const everyone = useSample<User[]>("/api/users/list/all-data").data ?? [];
  const create = (
    <DialogButton
      label={t("samples.users.create")}
      button={{ variant: "contained" }}
      fields={userFields}
      act={(user) =>
        post("/apps/users/add-user", { ...user, avatar: initials(String(user.fullName)) })
      }
    />
  );
  return (
    <Page title={titleAt("/apps/user/list")} actions={create}>
      <Columns least={96}>
        {Object.entries(keysIn("samples.users.statuses")).map(([status, label]) => {
          const count = everyone.filter((user) => user.status === status).length;
          return (
            <Figure
              key={status}
              label={t(label)}
              value={formatCount(count)}
              to={`?status=${status}`}
            />
          );
        })}
      </Columns>
      <Card>
        <Row sx={{ gap: 1.5, p: 1.5 }}>
          <SearchBox value={asked.q} onChange={(q) => change({ q, page: "1" })} />
          {membership.map(({ source, label, choices }) => (
            <Choice
              key={source}
              isFilter
              label={label}
              choices={keysOf(choices!)}
              value={asked[source as keyof typeof asked]}
              onChange={(value) => change({ [source]: value, page: "1" })}
            />
          ))}
        </Row>
        <Loaded query={query}>{({ users }) => <RowsTable columns={COLUMNS} rows={users} />}</Loaded>
        <Pages total={query.data?.total ?? 0} paging={asked} onChange={change} />
      </Card>
    </Page>
  );
}
