import { useMediaQuery } from "@mui/material";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { DialogButton } from "../../crud/form/DialogButton";
import { Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatInstant, formatNumber } from "../../i18n/format";
import { showFailure, showSuccess } from "../../ui/toastStore";
import { KINDS } from "./Outcome";

type Run = Api["ImportRun"];

const inWords = (counts: Run["created"]) =>
  dotted(
    ...Object.entries(KINDS).map(
      ([kind, label]) => !!counts[kind] && `${t(label)}: ${formatNumber(counts[kind])}`,
    ),
  );

export function RecentImports({ onUndone }: { onUndone(): void }) {
  const runs = useApi<Run[]>("importRuns").data ?? [];
  const isWide = useMediaQuery((theme) => theme.breakpoints.up("sm"), { noSsr: true });
  if (!runs.length) return null;

  async function undo(run: Run, key: string) {
    const { kept } = await post<Api["UndoneImport"]>(`importRuns/${run.id}/undo`, {}, key);
    if (kept) showFailure(t("imports.undoneBut", { count: kept }));
    else showSuccess(t("imports.undoneNow"));
    onUndone();
  }

  return (
    <Section title={t("imports.recent")}>
      <PlainTable
        label={t("imports.recent")}
        rows={runs}
        columns={[
          {
            label: "common.date",
            show: (run) =>
              dotted(formatInstant(run.at), run.author?.fullname, !isWide && run.fileName),
          },
          isWide && { label: "imports.steps.file", show: ({ fileName }) => fileName },
          isWide && { label: "imports.made", show: ({ created }) => inWords(created) },
          isWide && { label: "imports.changed", show: ({ updated }) => inWords(updated) },
          {
            label: "imports.undoing",
            isNumeric: true,
            show: (run) =>
              run.isUndone ? (
                <Tag label={t("imports.undone")} />
              ) : (
                <DialogButton
                  isDangerous
                  button={{ variant: "text", size: "small" }}
                  label={t("imports.undo")}
                  title={run.fileName || t("imports.undo")}
                  explanation={t("imports.undoHint")}
                  act={(_, key) => undo(run, key)}
                />
              ),
          },
        ]}
      />
    </Section>
  );
}
