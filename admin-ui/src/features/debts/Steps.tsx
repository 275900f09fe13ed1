import Add from "@mui/icons-material/Add";
import Close from "@mui/icons-material/Close";
import { Button, IconButton, MenuItem, Stack, TextField, Typography } from "@mui/material";
import { useState } from "react";
import { put } from "../../api/client";
import { Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import { parseMoney } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { editableDecimal } from "../../i18n/format";
import { languageName, locale, LOCALES } from "../../i18n/locale";
import { StepsTrail } from "./StepsTrail";

type Policy = Api["ReminderPolicy"];
/** As it is typed. */
type Step = Omit<Api["ReminderStep"], "daysPastDue"> & { daysPastDue: string };

const TONES = ["friendly", "firm", "final"] as const;
const MOST_STEPS = 6;
const NARROW = { width: 190, flex: "none" };
const DAYS = { htmlInput: { inputMode: "numeric" } } as const;

export function StepsButton() {
  const [isOpen, setOpen] = useState(false);
  const policy = useApi<Policy>("reminderPolicy").data;
  return (
    <>
      <Button variant="outlined" disabled={!policy} onClick={() => setOpen(true)}>
        {t("debts.steps")}
      </Button>
      {isOpen && policy && <Steps policy={policy} onClose={() => setOpen(false)} />}
    </>
  );
}

function Steps({ policy, onClose }: { policy: Policy; onClose(): void }) {
  const [language, setLanguage] = useState(locale);
  const [pauseDays, setPauseDays] = useState(String(policy.pauseDays));
  const [isRefused, setRefused] = useState(false);
  const [steps, setSteps] = useState<Step[]>(() =>
    policy.steps.map((step) => ({
      ...step,
      daysPastDue: String(step.daysPastDue),
      leastAmount: editableDecimal(step.leastAmount),
    })),
  );

  function add() {
    const last = steps.at(-1)!;
    setSteps([
      ...steps,
      { ...last, daysPastDue: String(Number(last.daysPastDue) + 14), texts: {} },
    ]);
  }

  async function save() {
    const typed = steps.map((step) => ({
      ...step,
      daysPastDue: Number(step.daysPastDue),
      leastAmount: parseMoney(step.leastAmount || "0"),
    }));
    try {
      const { version } = policy;
      await put("reminderPolicy", { version, pauseDays: Number(pauseDays), steps: typed });
    } catch (error) {
      setRefused(error instanceof Problem && error.status === 422);
      throw error;
    }
  }

  return (
    <ActionDialog
      label={t("debts.steps")}
      submitLabel={t("common.save")}
      explanation={t("debts.stepsHint")}
      isWide
      act={save}
      onClose={onClose}
    >
      <Row>
        <TextField
          label={t("debts.pauseDays")}
          value={pauseDays}
          onChange={({ target }) => setPauseDays(target.value)}
          slotProps={DAYS}
          sx={{ width: 300 }}
        />
        <TextField
          select
          label={t("debts.textLanguage")}
          value={language}
          onChange={({ target }) => setLanguage(target.value)}
          sx={NARROW}
        >
          {LOCALES.map((code) => (
            <MenuItem key={code} value={code}>
              {languageName(code)}
            </MenuItem>
          ))}
        </TextField>
      </Row>
      {steps.map((step, index) => (
        <StepInputs
          key={index}
          {...{ step, language }}
          number={index + 1}
          usualText={policy.usualTexts[step.tone]![language]!}
          onChange={(change) => setSteps(steps.with(index, { ...step, ...change }))}
          onRemove={steps.length > 1 ? () => setSteps(steps.toSpliced(index, 1)) : undefined}
        />
      ))}
      <Row>
        <Button startIcon={<Add />} disabled={steps.length >= MOST_STEPS} onClick={add}>
          {t("debts.addStep")}
        </Button>
      </Row>
      {isRefused && <Typography color="error">{t("debts.stepsRefused")}</Typography>}
      <StepsTrail />
    </ActionDialog>
  );
}

interface StepProps {
  step: Step;
  number: number;
  language: string;
  usualText: string;
  onChange(change: Partial<Step>): void;
  onRemove?(): void;
}

function StepInputs({ step, number, language, usualText, onChange, onRemove }: StepProps) {
  const title = `${t("debts.step")} ${number}`;
  return (
    <Stack
      role="group"
      aria-label={title}
      spacing={1.5}
      sx={{ pt: 2, borderTop: 1, borderColor: "divider" }}
    >
      <Row>
        <Typography sx={{ fontWeight: 650, mr: "auto" }}>{title}</Typography>
        <TextField
          label={t("debts.daysPastDue")}
          value={step.daysPastDue}
          onChange={({ target }) => onChange({ daysPastDue: target.value })}
          slotProps={DAYS}
          sx={NARROW}
        />
        <TextField
          select
          label={t("debts.tone")}
          value={step.tone}
          onChange={({ target }) => onChange({ tone: target.value as Step["tone"] })}
          sx={NARROW}
        >
          {TONES.map((tone) => (
            <MenuItem key={tone} value={tone}>
              {t(`debts.tones.${tone}`)}
            </MenuItem>
          ))}
        </TextField>
        <TextField
          label={t("debts.leastAmount")}
          value={step.leastAmount}
          onChange={({ target }) => onChange({ leastAmount: target.value })}
          slotProps={{ htmlInput: { inputMode: "decimal" } }}
          sx={NARROW}
        />
        <IconButton aria-label={t("crud.removeRow")} disabled={!onRemove} onClick={onRemove}>
          <Close fontSize="small" />
        </IconButton>
      </Row>
      <TextField
        multiline
        minRows={2}
        label={t("debts.ownText")}
        placeholder={usualText}
        value={step.texts[language] ?? ""}
        onChange={({ target }) => onChange({ texts: { ...step.texts, [language]: target.value } })}
        slotProps={{ inputLabel: { shrink: true }, htmlInput: { maxLength: 2000 } }}
      />
    </Stack>
  );
}
