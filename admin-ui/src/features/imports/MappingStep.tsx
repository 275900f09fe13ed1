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
import { useState } from "react";
import type { Api } from "../../api/types";
import { ActionBar } from "../../crud/ActionBar";
import { Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { plural, t } from "../../i18n/catalogue";
import {
  fieldChoices,
  mappingOf,
  meaningChoices,
  meaningsOf,
  withMeaning,
  type Mapping,
} from "./mapping";
import { SavedMappings } from "./SavedMappings";

export interface Reading {
  sheet?: string;
  encoding?: string;
}

interface Props {
  name: string;
  preview: Api["SheetPreview"];
  mapping: Mapping;
  isBusy: boolean;
  onReread(reading: Reading): void;
  onChange(mapping: Mapping): void;
  onTry(): void;
}

const ENCODINGS = {
  utf_8: "UTF-8",
  utf_16: "UTF-16",
  cp1250: "Windows-1250",
  cp1252: "Windows-1252",
  iso8859_2: "ISO 8859-2",
  cp852: "DOS 852",
};

export function MappingStep({ name, preview, mapping, isBusy, onReread, onChange, onTry }: Props) {
  const { header, sample, sheets, sheet, encoding } = preview;
  const { meanings } = meaningsOf(mapping, header);
  const [missing, setMissing] = useState<string[]>([]);
  const setValues = (values: Mapping["values"]) => onChange({ ...mapping, values });

  function applySaved(saved: Mapping) {
    const fitted = meaningsOf(saved, header);
    setMissing(fitted.missing);
    onChange(mappingOf(fitted.meanings, saved.values));
  }

  return (
    <>
      <Card>
        <Row sx={{ gap: 1.5, p: 2 }}>
          <Typography
            variant="h2"
            sx={{ flex: "1 1 200px", overflowWrap: "anywhere" }}
          >{`${name} · ${plural("imports.rows", preview.rows)}`}</Typography>
          {sheets.length > 1 && (
            <TextField
              select
              label={t("imports.sheet")}
              value={sheet}
              onChange={({ target }) => onReread({ sheet: target.value })}
              sx={{ width: 180 }}
            >
              {sheets.map((each) => (
                <MenuItem key={each} value={each}>
                  {each}
                </MenuItem>
              ))}
            </TextField>
          )}
          {encoding && (
            <TextField
              select
              label={t("imports.encoding")}
              value={encoding in ENCODINGS ? encoding : "utf_8"}
              onChange={({ target }) => onReread({ encoding: target.value })}
              sx={{ width: 160 }}
            >
              {Object.entries(ENCODINGS).map(([id, label]) => (
                <MenuItem key={id} value={id}>
                  {label}
                </MenuItem>
              ))}
            </TextField>
          )}
          <SavedMappings mapping={mapping} onChoose={applySaved} />
        </Row>
        {missing.length > 0 && (
          <Alert severity="warning">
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
              {header.map((column, index) => (
                <TableRow key={column}>
                  <TableCell sx={{ fontWeight: meanings[column] ? 600 : undefined }}>
                    {column}
                  </TableCell>
                  <TableCell className="unbroken" sx={{ width: "45%", color: "text.secondary" }}>
                    {[...new Set(sample.map((cells) => cells[index]).filter(Boolean))]
                      .slice(0, 4)
                      .join(" · ")}
                  </TableCell>
                  <TableCell sx={{ minWidth: 240 }}>
                    <TextField
                      select
                      value={meanings[column] ?? ""}
                      onChange={({ target }) =>
                        onChange(
                          mappingOf(withMeaning(meanings, column, target.value), mapping.values),
                        )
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
