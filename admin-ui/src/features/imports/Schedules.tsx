import { Box, Button, Chip, Stack, Typography } from "@mui/material";
import type { Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { plural, t, type NameIn } from "../../i18n/catalogue";
import { formatDayWithWeekday, formatNumber } from "../../i18n/format";
import { asKind, sentenceOf, type Rule } from "../plans/rules";
import { RulesInput } from "../plans/RulesInput";
import { forAnyWeekdays, onWeekdays } from "./answers";

export interface Schedule {
  wording: string;
  rows: number;
  rules: Rule[];
  dates: string[];
}

export interface Question {
  wording: string;
  rows: number[];
  code: NameIn<"held">;
  value: string;
  /** Those of its first row, if every row has its own. */
  weekdays: number[];
  suggested: Rule[][];
}

export type Wordings = Record<string, Rule[]>;

interface Props {
  questions: Question[];
  wordings: Wordings;
  isBusy: boolean;
  onChange(wordings: Wordings): void;
}

/** Wordings that ASO will not guess at. An answer reaches every row that has the wording. */
export function Questions({ questions, wordings, isBusy, onChange }: Props) {
  const answered = Object.keys(wordings);
  if (!questions.length && !answered.length) return null;
  const waiting = questions.reduce((count, { rows }) => count + rows.length, 0);
  const without = (wording: string) =>
    Object.fromEntries(Object.entries(wordings).filter(([other]) => other !== wording));
  return (
    <Section title={t(questions.length ? "imports.questions" : "imports.answered")}>
      <Stack spacing={2}>
        {waiting > 0 && (
          <Typography color="textSecondary">
            {t("imports.unanswered", { rows: plural("imports.rows", waiting) })}
          </Typography>
        )}
        {questions.map((question) => (
          <Asking
            key={question.wording}
            question={question}
            isBusy={isBusy}
            onAnswer={(rules) =>
              onChange({
                ...wordings,
                [question.wording]: forAnyWeekdays(rules, question.weekdays),
              })
            }
          />
        ))}
        {answered.length > 0 && (
          <Row>
            {questions.length > 0 && (
              <Typography color="textSecondary">{`${t("imports.answered")}:`}</Typography>
            )}
            {answered.map((wording) => (
              <Chip
                key={wording}
                label={wording}
                disabled={isBusy}
                onDelete={() => onChange(without(wording))}
              />
            ))}
          </Row>
        )}
      </Stack>
    </Section>
  );
}

function Asking(props: { question: Question; isBusy: boolean; onAnswer(rules: Rule[]): void }) {
  const { question, isBusy, onAnswer } = props;
  const { wording, rows, code, value, weekdays, suggested } = question;
  const title = `${wording}: ${plural("imports.rows", rows.length)}`;
  const rules = fieldKinds<{ rules: Rule[] }>().custom("rules", "plans.frequency", {
    Input: RulesInput,
    initial: () => onWeekdays(suggested[0] ?? [asKind("week")], weekdays),
    isWide: true,
  });
  return (
    <Box
      role="group"
      aria-label={wording}
      sx={{ pl: 2, borderLeft: 3, borderColor: "warning.main" }}
    >
      <Typography sx={{ fontWeight: 600, overflowWrap: "anywhere" }}>{title}</Typography>
      <Typography color="textSecondary" sx={{ mb: 1 }}>
        {t(`held.${code}`, { value })}
        {weekdays.length > 0 && rows.length > 1 && ` ${t("imports.ownWeekdays")}`}
      </Typography>
      <Row>
        {suggested.map((reading) => (
          <Button
            key={JSON.stringify(reading)}
            variant="outlined"
            disabled={isBusy}
            onClick={() => onAnswer(reading)}
            sx={{ textAlign: "left" }}
          >
            {sentenceOf(onWeekdays(reading, weekdays))}
          </Button>
        ))}
        <DialogButton
          isWide
          button={{ variant: suggested.length ? "text" : "outlined", disabled: isBusy }}
          label={t(suggested.length ? "imports.otherRule" : "imports.chooseRule")}
          submitLabel={t("imports.useRule")}
          title={title}
          fields={[rules]}
          act={async (_: Values, __: string, values: Values) => onAnswer(values.rules as Rule[])}
        />
      </Row>
    </Box>
  );
}

export function Schedules({ schedules }: { schedules: Schedule[] }) {
  if (!schedules.length) return null;
  return (
    <Section title={t("imports.schedules")}>
      <PlainTable
        label={t("imports.schedules")}
        rows={schedules}
        maxHeight={420}
        columns={[
          { label: "imports.inTheFile", show: ({ wording }) => <b>{wording}</b> },
          { label: "imports.rowCount", show: ({ rows }) => formatNumber(rows), isNumeric: true },
          { label: "imports.means", show: ({ rules }) => sentenceOf(rules) },
          {
            label: "imports.nextDates",
            show: ({ dates }) =>
              dates.map((day) => (
                <Box key={day} component="span" className="unbroken" sx={{ mr: 1.5 }}>
                  {formatDayWithWeekday(day)}{" "}
                </Box>
              )),
          },
        ]}
      />
    </Section>
  );
}
