import { Button, MenuItem, TextField, Typography, useMediaQuery } from "@mui/material";
import { useState } from "react";
import { download } from "../../api/download";
import { Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { keysIn, plural, t, type NameIn } from "../../i18n/catalogue";

export interface HeldRow {
  row: number;
  column: string | null;
  code: NameIn<"held">;
  value: string;
}

export interface Correction {
  row: number;
  column: string;
  value: string;
}

/** By the row's number, and then by the column. */
export type HeldCells = Record<string, Record<string, string>>;

interface Props {
  problems: HeldRow[];
  jobId: string;
  /** Only in a dry run. */
  fixing?: { cells: HeldCells; isBusy: boolean; onCorrect(corrections: Correction[]): void };
}

export function HeldRows({ problems, jobId, fixing }: Props) {
  const title = t("imports.held", { rows: plural("imports.rows", problems.length) });
  const save = useAction(() => {
    const reasons = Object.entries(keysIn("held")).map(([code, key]) => [
      code,
      t(key, { value: "{value}" }),
    ]);
    const labels = { reason: t("imports.reason"), ...Object.fromEntries(reasons) };
    return download("imports/heldRows", `${t("imports.reason")}.xlsx`, {
      method: "POST",
      body: { jobId, labels },
    });
  });
  const isWide = useMediaQuery((theme) => theme.breakpoints.up("sm"), { noSsr: true });
  const correcting = (problem: HeldRow) =>
    fixing?.cells[problem.row] && (
      <Correcting
        key={`${problem.row} ${problem.column} ${problem.value}`}
        {...problem}
        {...fixing}
        cells={fixing.cells[problem.row]!}
      />
    );
  return (
    <Section
      title={title}
      action={
        <Button variant="outlined" loading={save.isPending} onClick={() => save.mutate()}>
          {t("imports.downloadHeld")}
        </Button>
      }
    >
      <Typography color="textSecondary" sx={{ mb: 1 }}>
        {t(fixing ? "imports.correctHint" : "imports.heldHint")}
      </Typography>
      <PlainTable
        label={title}
        rows={problems}
        maxHeight={420}
        columns={[
          { label: "imports.row", show: ({ row }) => row },
          !fixing && { label: "imports.column", show: ({ column }) => column },
          {
            label: "imports.reason",
            show: (problem) => (
              <>
                {t(`held.${problem.code}`, { value: problem.value })}
                {!isWide && correcting(problem)}
              </>
            ),
          },
          !!fixing && isWide && { label: "imports.correction", show: correcting },
        ]}
      />
    </Section>
  );
}

interface CorrectingProps extends HeldRow {
  cells: HeldCells[string];
  isBusy: boolean;
  onCorrect(corrections: Correction[]): void;
}

/** It starts on the cell that held the row, though the fault may be in another. */
function Correcting({ row, column: held, cells, isBusy, onCorrect }: CorrectingProps) {
  const [column, setColumn] = useState(held && held in cells ? held : Object.keys(cells)[0]!);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const corrections = Object.entries(typed)
    .filter(([name, value]) => value !== cells[name])
    .map(([name, value]) => ({ row, column: name, value }));
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (corrections.length) onCorrect(corrections);
      }}
    >
      <Row sx={{ flexWrap: { xs: "wrap", sm: "nowrap" }, py: 0.5 }}>
        <TextField
          select
          value={column}
          onChange={({ target }) => setColumn(target.value)}
          slotProps={{ select: { SelectDisplayProps: { "aria-label": t("imports.column") } } }}
          sx={{ width: 140, flexShrink: 0 }}
        >
          {Object.keys(cells).map((name) => (
            <MenuItem key={name} value={name}>
              {name}
            </MenuItem>
          ))}
        </TextField>
        <TextField
          value={typed[column] ?? cells[column]}
          onChange={({ target }) => setTyped({ ...typed, [column]: target.value })}
          slotProps={{ htmlInput: { "aria-label": `${column}, ${t("imports.row")} ${row}` } }}
          sx={{ width: 170, flexShrink: 0 }}
        />
        <Button type="submit" disabled={isBusy || !corrections.length}>
          {t("imports.correct")}
        </Button>
      </Row>
    </form>
  );
}
