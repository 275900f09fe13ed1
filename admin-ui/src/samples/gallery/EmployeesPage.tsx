import { Card } from "@mui/material";
import { fieldKinds } from "../../crud/fields";
import { Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { contains } from "../server/listing";
import { SearchBox } from "../widgets/controls";
import { formatDollars, titleAt } from "../widgets/format";
import { AmountInput, EmailInput } from "../widgets/forms";
import { Person } from "../widgets/layout";
import { FIRST_PAGE, Pages, RowsTable } from "../widgets/RowsTable";
import { employees, type Employee } from "./data";

const field = fieldKinds<Employee>();

export const employeeFields = [
  field.text("fullName", "common.fullname", {
    required: true,
    show: ({ fullName, avatar }) => <Person name={fullName} avatar={avatar} />,
  }),
  field.text("email", "common.email", { required: true, Input: EmailInput }),
  field.text("post", "samples.gallery.post"),
  field.day("startDate", "samples.gallery.start", { required: true }),
  field.number("age", "samples.gallery.age", { Input: AmountInput }),
  field.number("salary", "samples.gallery.salary", {
    Input: AmountInput,
    show: ({ salary }) => formatDollars(salary),
  }),
];

export function EmployeesPage() {
  const [asked, change] = useUrlState({ ...FIRST_PAGE, q: "", sort: "fullName", order: "asc" });
  const isDescending = asked.order === "desc";
  const keyOf = (employee: Employee) => String(employee[asked.sort as keyof Employee]);
  const found = employees
    .filter(({ fullName, email, post }) => contains(asked.q, fullName, email, post))
    .sort(
      (a, b) => keyOf(a).localeCompare(keyOf(b), "en", { numeric: true }) * (isDescending ? -1 : 1),
    );
  const [page, size] = [Number(asked.page), Number(asked.perPage)];
  const onSort = (sort: string) =>
    change({ sort, order: sort === asked.sort && !isDescending ? "desc" : "asc" });
  return (
    <Page title={titleAt("/datatables")}>
      <Card>
        <Row sx={{ p: 1.5 }}>
          <SearchBox value={asked.q} onChange={(q) => change({ q, page: "1" })} />
        </Row>
        <RowsTable
          columns={employeeFields}
          rows={found.slice((page - 1) * size, page * size)}
          sorting={{ source: asked.sort, isDescending, onSort }}
        />
        <Pages total={found.length} paging={asked} onChange={change} />
      </Card>
    </Page>
  );
}
