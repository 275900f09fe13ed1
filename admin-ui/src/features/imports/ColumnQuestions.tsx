import { Box, Stack, ToggleButton, ToggleButtonGroup, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { examplesOf, fieldLabel, withMeaning, type Meanings } from "./mapping";

interface Props {
  preview: Api["SheetPreview"];
  meanings: Meanings;
  onChange(meanings: Meanings): void;
}

/** The fields for which the server could not tell the column. */
export function ColumnQuestions({ preview, meanings, onChange }: Props) {
  if (!preview.questions.length) return null;

  function answer(field: string, column: string) {
    const others = Object.entries(meanings).filter(([, meaning]) => meaning !== field);
    const without = Object.fromEntries(others);
    onChange(column ? withMeaning(without, column, field) : without);
  }

  return (
    <Section title={t("reading.questions")}>
      <Stack sx={{ gap: 2 }}>
        {preview.questions.map(({ field, columns }) => {
          const question = t("reading.whichColumn", { field: fieldLabel(field) });
          const chosen = Object.keys(meanings).find((column) => meanings[column] === field);
          return (
            <Box key={field}>
              <Typography sx={{ mb: 1, fontWeight: 600 }}>{question}</Typography>
              <ToggleButtonGroup
                exclusive
                color="primary"
                aria-label={question}
                value={chosen ?? ""}
                onChange={(_, column: string | null) => column !== null && answer(field, column)}
                sx={{ maxWidth: "100%", overflowX: "auto" }}
              >
                {columns.map((column) => (
                  <ToggleButton key={column} value={column} sx={ANSWER}>
                    {column}
                    <Typography noWrap variant="caption" color="textSecondary">
                      {examplesOf(preview, column, 2)}
                    </Typography>
                  </ToggleButton>
                ))}
                <ToggleButton value="" sx={ANSWER}>
                  {t("reading.noColumn")}
                </ToggleButton>
              </ToggleButtonGroup>
            </Box>
          );
        })}
      </Stack>
    </Section>
  );
}

const ANSWER = {
  display: "grid",
  alignContent: "center",
  maxWidth: 260,
  px: 2,
  py: 0.75,
  textTransform: "none",
};
