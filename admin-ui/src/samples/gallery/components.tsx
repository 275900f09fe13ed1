import { Alert, Button, Stack } from "@mui/material";
import { Figure } from "../../crud/Figure";
import { FileDrop } from "../../crud/FileDrop";
import { DialogButton } from "../../crud/form/DialogButton";
import { Columns, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { keysIn, t, type NameIn } from "../../i18n/catalogue";
import { formatCount, formatNumber } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { numbered } from "../invented/random";
import { FilmSearch } from "../search/FilmSearch";
import { formatDollars } from "../widgets/format";
import { Muted } from "../widgets/layout";
import { employees } from "./data";

const TONES = Object.keys(keysIn("samples.gallery.tones")) as NameIn<"samples.gallery.tones">[];
const sumOf = (name: "age" | "salary") =>
  employees.reduce((sum, employee) => sum + employee[name], 0);
const toast = async () => showSuccess(t("samples.gallery.pangram"));

export const Figures = () => (
  <Columns>
    <Figure
      label={t("samples.gallery.employees")}
      value={formatCount(employees.length)}
      to="/datatables"
    />
    <Figure
      label={t("samples.gallery.payroll")}
      value={formatDollars(sumOf("salary"))}
      to="/datatables?sort=salary&order=desc"
    />
    <Figure
      label={t("samples.gallery.averageAge")}
      value={formatNumber(sumOf("age") / employees.length)}
      to="/datatables?sort=age"
    />
  </Columns>
);

export const Controls = () => (
  <Columns least={300}>
    <Section title={t("samples.gallery.buttons")}>
      <Row>
        <Button variant="contained" onClick={toast}>
          {t("samples.gallery.toast")}
        </Button>
        <DialogButton
          label={t("samples.gallery.dialog")}
          explanation={t("samples.gallery.pangram")}
          act={toast}
        />
      </Row>
    </Section>
    <Section title={t("samples.words.tags")}>
      {TONES.map((tone) => (
        <Tag key={tone} tone={tone} label={t(`samples.gallery.tones.${tone}`)} />
      ))}
    </Section>
  </Columns>
);

export const Alerts = () => (
  <Section title={t("samples.gallery.alerts")}>
    <Stack spacing={1}>
      {TONES.map((tone) => (
        <Alert key={tone} severity={tone} role="note">
          {t(`samples.gallery.tones.${tone}`)}
        </Alert>
      ))}
    </Stack>
  </Section>
);

export const Autocompletion = () => (
  <Section title={t("samples.gallery.autocomplete")}>
    <FilmSearch />
  </Section>
);

export const Upload = () => (
  <Section title={t("samples.gallery.upload")}>
    <FileDrop
      hint={t("samples.gallery.dropHint")}
      accept="*/*"
      isBusy={false}
      onFile={({ name }) => showSuccess(name)}
    />
  </Section>
);

export const Layouts = () =>
  numbered(3, (count) => (
    <Columns key={count}>
      {numbered(count, (number) => (
        <Section key={number} title={t("samples.gallery.column", { number })}>
          <Muted>{t("samples.gallery.pangram")}</Muted>
        </Section>
      ))}
    </Columns>
  ));
