import { Card } from "@mui/material";
import type { ComponentType } from "react";
import { Page, Section } from "../../crud/Page";
import { PlainTable, type Column } from "../../crud/PlainTable";
import { PlainMap } from "../../ui/PlainMap";
import { titleAt } from "../widgets/format";
import { EditForm } from "../widgets/forms";
import { Alerts, Autocompletion, Controls, Figures, Layouts, Upload } from "./components";
import { employees, stops, type Employee } from "./data";
import { employeeFields } from "./EmployeesPage";
import { Colors, Icons, TypeScale } from "./theme";

const pins = stops.map(([lat, lon], index) => ({
  lat,
  lon,
  title: employees[index]!.company,
  mark: `${index + 1}`,
}));

const EmployeeForm = () => (
  <Section>
    <EditForm
      fields={employeeFields}
      record={employees[0]}
      save={(values) =>
        Object.assign(employees[0]!, values, {
          age: Number(values.age),
          salary: Number(values.salary),
        })
      }
    />
  </Section>
);
const ShortTable = () => (
  <Card>
    <PlainTable
      label={titleAt("/tables")}
      columns={employeeFields as Column<Employee>[]}
      rows={employees.slice(0, 6)}
    />
  </Card>
);
const Route = () => <PlainMap label={titleAt("/maps")} pins={pins} line={stops} height={480} />;

/** The product's own components, by the template's demo route that shows them. */
export const EXHIBITS: Record<string, ComponentType[]> = {
  "/ui-element": [TypeScale],
  "/colors": [Colors],
  "/icons": [Icons],
  "/cards": [Figures, Layouts],
  "/components": [Controls, Alerts, Autocompletion],
  "/extensions": [Autocompletion, Upload],
  "/page-layout": [Layouts],
  "/forms": [EmployeeForm, Autocompletion],
  "/tables": [ShortTable],
  "/maps": [Route],
};

export function GalleryPage({ link }: { link: string }) {
  return (
    <Page key={link} narrow title={titleAt(link)}>
      {EXHIBITS[link]!.map((Exhibit, index) => (
        <Exhibit key={index} />
      ))}
    </Page>
  );
}
