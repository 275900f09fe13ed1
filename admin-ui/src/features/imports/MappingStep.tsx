import Close from "@mui/icons-material/Close";
import {
  Alert,
  Box,
  Button,
  Card,
  IconButton,
  MenuItem,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from "@mui/material";
import { useEffect } from "react";
import type { Api } from "../../api/types";
import { ActionBar } from "../../crud/ActionBar";
import { Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { plural, t } from "../../i18n/catalogue";
import { inWords, Sentences, type Assumption } from "./Assumptions";
import { ColumnQuestions } from "./ColumnQuestions";
import {
  examplesOf,
  fieldChoices,
  mappingOf,
  meaningChoices,
  meaningsOf,
  withMeaning,
  type Mapping,
  type Meanings,
} from "./mapping";
import { ReadingChoices, type Reading } from "./ReadingChoices";
import { SavedMappings } from "./SavedMappings";

export type { Reading };

interface Props {
  name: string;
  preview: Api["SheetPreview"];
  reading: Reading;
  mapping: Mapping;
  isBusy: boolean;
  onReread(reading: Reading): void;
  onChange(mapping: Mapping): void;
  onTry(): void;
}

export function MappingStep(props: Props) {
  const { name, preview, reading, mapping, isBusy, onReread, onChange, onTry } = props;
  const { header } = preview;
  const { meanings, missing: stillMapped } = meaningsOf(mapping, header);
  const { missing } = meaningsOf(preview.mapping as unknown as Mapping, header);
  const setValues = (values: Mapping["values"]) => onChange({ ...mapping, values });
  const setMeanings = (changed: Meanings) => onChange(mappingOf(changed, mapping));
  const assumed = preview.assumptions.filter((each) => stillHolds(each, preview, meanings));

  // A saved mapping may name columns that this file lacks, and the import would refuse it.
  useEffect(() => {
    if (stillMapped.length) setMeanings(meanings);
  });

  return (
    <>
      <ColumnQuestions preview={preview} meanings={meanings} onChange={setMeanings} />
      <Card>
        <Row sx={{ gap: 1.5, p: 2 }}>
          <Typography
            variant="h2"
            sx={{ flex: "1 1 200px", overflowWrap: "anywhere" }}
          >{`${name} · ${plural("imports.rows", preview.rows)}`}</Typography>
          <SavedMappings
            mapping={mapping}
            onChoose={(saved) => onReread({ ...reading, mapping: saved })}
          />
        </Row>
        <ReadingChoices preview={preview} reading={reading} mapping={mapping} onReread={onReread} />
        {assumed.length > 0 && (
          <Alert severity="info" sx={{ mx: 2, mb: 2 }}>
            <Sentences sentences={assumed.map(inWords)} />
          </Alert>
        )}
        {missing.length > 0 && (
          <Alert severity="warning" sx={{ mx: 2, mb: 2 }}>
            {t("imports.missingColumns", { names: missing.join(", ") })}
          </Alert>
        )}
        <Box sx={{ overflowX: "auto" }}>
          <Table size="small">
            <TableHead>
              <TableRow>
                {(["imports.column", "imports.examples", "imports.means"] as const).map((label) => (
                  <TableCell key={label}>{t(label)}</TableCell>
                ))}
              </TableRow>
            </TableHead>
            <TableBody>
              {header.map((column) => (
                <TableRow key={column}>
                  <TableCell sx={{ fontWeight: meanings[column] ? 600 : undefined }}>
                    {column}
                  </TableCell>
                  <TableCell className="unbroken" sx={{ width: "45%", color: "text.secondary" }}>
                    {examplesOf(preview, column, 4)}
                  </TableCell>
                  <TableCell sx={{ minWidth: 240 }}>
                    <TextField
                      select
                      value={meanings[column] ?? ""}
                      onChange={({ target }) =>
                        setMeanings(withMeaning(meanings, column, target.value))
                      }
                      slotProps={{ select: { native: true }, htmlInput: { "aria-label": column } }}
                      sx={{
                        "& select": {
                          py: 0.75,
                          color: meanings[column] ? undefined : "text.secondary",
                        },
                      }}
                    >
                      <option value="">{t("imports.unused")}</option>
                      {meaningChoices.map(([id, label]) => (
                        <option key={id} value={id}>
                          {label}
                        </option>
                      ))}
                    </TextField>
                  </TableCell>
                </TableRow>
              ))}
            </TableBody>
          </Table>
        </Box>
      </Card>
      <Section title={t("imports.forAllRows")}>
        <Typography color="textSecondary" sx={{ mb: 2 }}>
          {t("imports.forAllRowsHint")}
        </Typography>
        <Row sx={{ gap: 1.5 }}>
          {fieldChoices
            .filter(([field]) => field in mapping.values)
            .map(([field, label]) => (
              <Box key={field} sx={{ display: "flex", width: 280 }}>
                <TextField
                  label={label}
                  value={mapping.values[field]}
                  onChange={({ target }) => setValues({ ...mapping.values, [field]: target.value })}
                />
                <IconButton
                  aria-label={t("crud.removeRow")}
                  onClick={() =>
                    setValues(
                      Object.fromEntries(
                        Object.entries(mapping.values).filter(([other]) => other !== field),
                      ),
                    )
                  }
                >
                  <Close fontSize="small" />
                </IconButton>
              </Box>
            ))}
          <TextField
            select
            label={t("imports.addValue")}
            value=""
            onChange={({ target }) => setValues({ [target.value]: "", ...mapping.values })}
            sx={{ width: 220 }}
          >
            {fieldChoices.map(([field, label]) => (
              <MenuItem key={field} value={field}>
                {label}
              </MenuItem>
            ))}
          </TextField>
        </Row>
      </Section>
      <ActionBar>
        <Button variant="contained" loading={isBusy} onClick={onTry}>
          {t("imports.tryIt")}
        </Button>
      </ActionBar>
    </>
  );
}

/** Not once the clerk has decided otherwise, nor where it is put as a question. */
function stillHolds(assumption: Assumption, preview: Api["SheetPreview"], meanings: Meanings) {
  const { code, column, value } = assumption;
  if (!column) return true;
  if (code === "byValues") return meanings[column] === value;
  if (code === "numberedDays") return meanings[column] === "1";
  if (code !== "overRival") return !meanings[column];
  return !!meanings[column] && !preview.questions.some(({ columns }) => columns.includes(value));
}
