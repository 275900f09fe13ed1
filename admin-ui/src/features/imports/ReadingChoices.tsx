import { Checkbox, FormControlLabel, MenuItem, TextField, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { ENCODINGS, type Mapping } from "./mapping";

export interface Reading {
  sheet?: string;
  encoding?: string;
  mapping?: Mapping;
}

interface Props {
  preview: Api["SheetPreview"];
  reading: Reading;
  mapping: Mapping;
  onReread(reading: Reading): void;
}

const NO_HEADER = 0;

/** The sheet, the encoding and the header. With another of them, the columns are suggested anew. */
export function ReadingChoices({ preview, reading, mapping, onReread }: Props) {
  const { sheets, sheet, encoding, top, headerRows } = preview;
  const [headerRow = NO_HEADER] = headerRows;
  const unmapped = { ...mapping, columns: {} };
  const setHeader = (header: number[]) =>
    onReread({ ...reading, mapping: { ...unmapped, header } });

  return (
    <Row sx={{ gap: 1.5, px: 2, pb: 2 }}>
      {sheets.length > 1 && (
        <TextField
          select
          label={t("imports.sheet")}
          value={sheet}
          onChange={({ target }) =>
            onReread({ sheet: target.value, mapping: { ...unmapped, header: undefined } })
          }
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
          value={encoding}
          onChange={({ target }) => onReread({ encoding: target.value, mapping: unmapped })}
          sx={{ width: 180 }}
        >
          {Object.entries(ENCODINGS).map(([id, label]) => (
            <MenuItem key={id} value={id}>
              {label}
            </MenuItem>
          ))}
        </TextField>
      )}
      {top.length > 0 && (
        <TextField
          select
          label={t("reading.header")}
          value={headerRow}
          onChange={({ target }) => setHeader(Number(target.value) ? [Number(target.value)] : [])}
          sx={{ width: 300, maxWidth: "100%" }}
        >
          <MenuItem value={NO_HEADER}>{t("reading.noHeader")}</MenuItem>
          {top.map((cells, index) => (
            <MenuItem key={index} value={index + 1} disabled={!cells} sx={{ maxWidth: 560 }}>
              <Typography noWrap component="span">
                {t("reading.row", { number: index + 1, cells })}
              </Typography>
            </MenuItem>
          ))}
        </TextField>
      )}
      {headerRow !== NO_HEADER && headerRow < top.length && (
        <FormControlLabel
          label={t("reading.twoRows")}
          control={
            <Checkbox
              checked={headerRows.length === 2}
              onChange={(_, isTwo) => setHeader(isTwo ? [headerRow, headerRow + 1] : [headerRow])}
            />
          }
        />
      )}
    </Row>
  );
}
