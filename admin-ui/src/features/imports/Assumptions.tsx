import { Box, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { Section } from "../../crud/Page";
import { t, type NameIn } from "../../i18n/catalogue";
import { ENCODINGS, fieldLabel } from "./mapping";

export type Assumption = Api["Assumption"];

export interface HowRead {
  encoding?: string | null;
  unusedColumns?: string[];
  assumptions?: Assumption[];
}

const SYSTEMS: Record<string, string> = { "EPSG:4326": "WGS 84", "EPSG:5514": "S-JTSK" };

/** How a file was read. The report of a job from before an upgrade does not say. */
export function Assumptions({ report }: { report: HowRead }) {
  const { encoding, unusedColumns = [], assumptions = [] } = report;
  const sentences = assumptions.map(inWords);
  if (unusedColumns.length)
    sentences.push(t("reading.unusedColumns", { names: unusedColumns.join(", ") }));
  if (encoding) sentences.push(t("reading.encoding", { name: ENCODINGS[encoding] ?? encoding }));
  if (!sentences.length) return null;
  return (
    <Section title={t("reading.title")}>
      <Sentences sentences={sentences} />
    </Section>
  );
}

export function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <Box component="ul" sx={{ m: 0, pl: 2.5, display: "grid", gap: 0.5 }}>
      {sentences.map((sentence) => (
        <Typography component="li" key={sentence} sx={{ overflowWrap: "anywhere" }}>
          {sentence}
        </Typography>
      ))}
    </Box>
  );
}

export function inWords({ code, column, value }: Assumption) {
  let shown = value;
  if (code === "byValues") shown = fieldLabel(value);
  if (code === "crs") shown = SYSTEMS[value] ?? value;
  return t(`assumed.${code as NameIn<"assumed">}`, { column: column ?? "", value: shown });
}
