import Add from "@mui/icons-material/Add";
import Close from "@mui/icons-material/Close";
import { Box, Button, FormHelperText, IconButton, Stack, Typography } from "@mui/material";
import { useState, type ComponentType } from "react";
import { useFieldArray, useFormState, useWatch } from "react-hook-form";
import { t, type Key } from "../../i18n/catalogue";
import type { InputProps, Values } from "../descriptor";
import { Row } from "../Row";
import { mustBeFilled } from "./Inputs";

type Cell = [name: string, label: Key, Input: ComponentType<InputProps>, optional?: "optional"];

/**
 * An input for a list of small objects, such as dated prices.
 * A row for which `settled` gives words shows as those, until someone asks to correct it.
 */
export function rowsInput(
  add: Key,
  blank: () => Values,
  cells: Cell[],
  settled?: (row: never, form: Values) => string | false,
) {
  return function Rows({ source }: InputProps) {
    const { fields, append, remove } = useFieldArray({ name: source });
    const error = useFormState({ name: source }).errors[source]?.message as Key | undefined;
    const form = useWatch();
    const [opened, setOpened] = useState<string[]>([]);
    return (
      <Stack spacing={2} sx={{ alignItems: "flex-start" }}>
        {fields.map(({ id, ...row }, index) =>
          settled?.(row as never, form) && !opened.includes(id) ? (
            <Row key={id}>
              <Typography>{settled(row as never, form)}</Typography>
              <Button size="small" onClick={() => setOpened([...opened, id])}>
                {t("crud.correct")}
              </Button>
            </Row>
          ) : (
            <Box
              key={id}
              sx={{
                display: "grid",
                gap: 1,
                alignItems: "start",
                gridTemplateColumns: `repeat(${cells.length}, minmax(0, 200px)) auto`,
              }}
            >
              {cells.map(([name, label, Input, optional]) => (
                <Input
                  key={name}
                  source={`${source}.${index}.${name}`}
                  label={label}
                  validate={optional ? undefined : mustBeFilled}
                  helperText={false}
                />
              ))}
              <IconButton aria-label={t("crud.removeRow")} onClick={() => remove(index)}>
                <Close fontSize="small" />
              </IconButton>
            </Box>
          ),
        )}
        {error && <FormHelperText error>{t(error)}</FormHelperText>}
        <Button startIcon={<Add />} onClick={() => append(blank())}>
          {t(add)}
        </Button>
      </Stack>
    );
  };
}
