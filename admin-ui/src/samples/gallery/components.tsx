import { Alert, Button, Stack } from "@mui/material";
import { Figure } from "../../crud/Figure";
import { FileDrop } from "../../crud/FileDrop";
import { DialogButton } from "../../crud/form/DialogButton";
import { Columns, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatCount, formatNumber } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { numbered } from "../invented/random";
import { FilmSearch } from "../search/FilmSearch";
import { formatDollars } from "../widgets/format";
import { Muted } from "../widgets/layout";
import { words } from "../widgets/messages";
import { employees } from "./data";
import { text, tones } from "./messages";

const TONES = Object.keys(tones) as (keyof typeof tones)[];
const sumOf = (name: "age" | "salary") =>
  employees.reduce((sum, employee) => sum + employee[name], 0);
const toast = async () => showSuccess(t(text.pangram));

export const Figures = () => (
  <Columns>
    <Figure label={t(text.employees)} value={formatCount(employees.length)} to="/datatables" />
    <Figure
      label={t(text.payroll)}
      value={formatDollars(sumOf("salary"))}
      to="/datatables?sort=salary&order=desc"
    />
    <Figure
      label={t(text.averageAge)}
      value={formatNumber(sumOf("age") / employees.length)}
      to="/datatables?sort=age"
    />
  </Columns>
);

export const Controls = () => (
  <Columns least={300}>
    <Section title={t(text.buttons)}>
      <Row>
        <Button variant="contained" onClick={toast}>
          {t(text.toast)}
        </Button>
        <DialogButton label={t(text.dialog)} explanation={t(text.pangram)} act={toast} />
      </Row>
    </Section>
    <Section title={t(words.tags)}>
      {TONES.map((tone) => (
        <Tag key={tone} tone={tone} label={t(tones[tone])} />
      ))}
    </Section>
  </Columns>
);

export const Alerts = () => (
  <Section title={t(text.alerts)}>
    <Stack spacing={1}>
      {TONES.map((tone) => (
        <Alert key={tone} severity={tone} role="note">
          {t(tones[tone])}
        </Alert>
      ))}
    </Stack>
  </Section>
);

export const Autocompletion = () => (
  <Section title={t(text.autocomplete)}>
    <FilmSearch />
  </Section>
);

export const Upload = () => (
  <Section title={t(text.upload)}>
    <FileDrop
      hint={t(text.dropHint)}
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
        <Section key={number} title={t(text.column, { number })}>
          <Muted>{t(text.pangram)}</Muted>
        </Section>
      ))}
    </Columns>
  ));
