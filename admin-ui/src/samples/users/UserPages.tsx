import { Avatar, Stack } from "@mui/material";
import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import type { Field } from "../../crud/descriptor";
import { Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { initials } from "../invented/pictures";
import { discard, records, useSample } from "../server/client";
import { withId } from "../server/listing";
import { parentAt } from "../widgets/format";
import { EditForm } from "../widgets/forms";
import { Pair, Split } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import { Missing } from "../widgets/Missing";
import { RemoveButton } from "../widgets/RemoveButton";
import type { User } from "./data";
import { membership, particulars, userFields } from "./fields";

const LIST = "/apps/user/list";

/** The user in the address, or else the first. */
function WithUser({ children }: { children(user: User): ReactNode }) {
  const id = useParams().id ?? records.users[0]?.id ?? "";
  const query = useSample<{ user?: User }>("/api/users/user", { id });
  return (
    <Loaded query={query}>{({ user }) => (user ? children(user) : <Missing list={LIST} />)}</Loaded>
  );
}

const facts = (fields: Field<User>[], user: User) =>
  fields.map((field) => (
    <Pair key={field.source} label={t(field.label)}>
      {field.show?.(user)}
    </Pair>
  ));

export function UserViewPage() {
  const navigate = useNavigate();
  const actionsFor = ({ id, fullName }: User) => (
    <Row>
      <RemoveButton
        name={fullName}
        act={() => discard("/apps/users/delete", { id }).then(() => navigate(LIST))}
      />
      <LinkButton to={`/apps/user/edit/${id}`} label="crud.edit" />
    </Row>
  );
  return (
    <WithUser>
      {(user) => (
        <Page narrow title={user.fullName} parent={parentAt(LIST)} actions={actionsFor(user)}>
          <Split columns="300px 1fr" isEven>
            <Section>
              <Avatar src={user.avatar} alt="" sx={{ width: 88, height: 88, mx: "auto", mb: 2 }} />
              {facts(membership, user)}
            </Section>
            <Section>
              <Stack spacing={0.5}>{facts(particulars, user)}</Stack>
            </Section>
          </Split>
        </Page>
      )}
    </WithUser>
  );
}

export function UserEditPage() {
  const navigate = useNavigate();
  function save(id: number, values: User) {
    Object.assign(withId(records.users, id)!, values, { avatar: initials(values.fullName) });
    return navigate(`/apps/user/view/${id}`);
  }
  return (
    <WithUser>
      {(user) => (
        <Page narrow title={user.fullName} parent={parentAt(LIST)}>
          <Section>
            <EditForm
              key={user.id}
              fields={userFields}
              record={user}
              save={(values) => save(user.id, values)}
            />
          </Section>
        </Page>
      )}
    </WithUser>
  );
}
