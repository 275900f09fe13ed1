import Add from "@mui/icons-material/Add";
import { Button, Chip, FormHelperText, Stack, Typography } from "@mui/material";
import { useController } from "react-hook-form";
import type { InputProps } from "../../crud/descriptor";
import { Row } from "../../crud/Row";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { RuleEditor } from "./RuleEditor";
import { asKind, isComplete, presetRules, sentenceOf, type Preset, type Rule } from "./rules";

export function RulesInput({ source }: InputProps) {
  const validate = (rules: Rule[]) => rules.every(isComplete) || ("rules.chooseDays" satisfies Key);
  const {
    field: { ref: focusOnError, ...field },
    fieldState,
  } = useController({ name: source, rules: { validate } });
  const rules: Rule[] = field.value;
  return (
    <Stack spacing={1.5} ref={focusOnError} tabIndex={-1} sx={{ outline: 0 }}>
      <Row>
        {Object.entries(keysIn("rules.presets")).map(([preset, label]) => (
          <Chip
            key={preset}
            label={t(label)}
            variant="outlined"
            onClick={() => field.onChange(presetRules(preset as Preset, rules))}
          />
        ))}
      </Row>
      {rules.map((rule, index) => (
        <RuleEditor
          key={index}
          rule={rule}
          onChange={(next) => field.onChange(rules.with(index, next))}
          onRemove={() => field.onChange(rules.toSpliced(index, 1))}
        />
      ))}
      {fieldState.error && (
        <FormHelperText error role="alert">
          {t((fieldState.error.message as Key | undefined) ?? "errors.invalid")}
        </FormHelperText>
      )}
      <Row sx={{ justifyContent: "space-between" }}>
        <Typography role="status" sx={{ fontWeight: 600 }}>
          {rules.every(isComplete) ? sentenceOf(rules) : t("rules.chooseDays" satisfies Key)}
        </Typography>
        <Button startIcon={<Add />} onClick={() => field.onChange([...rules, asKind("week")])}>
          {t("rules.addRule")}
        </Button>
      </Row>
    </Stack>
  );
}
