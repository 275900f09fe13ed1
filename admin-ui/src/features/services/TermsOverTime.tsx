import { Alert, AlertTitle, Box, Stack, Typography } from "@mui/material";
import type { ComponentType } from "react";
import { put, request } from "../../api/client";
import { can, canSet } from "../../api/rights";
import type { Stored } from "../../crud/descriptor";
import { Day } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import {
  changedFields,
  describeChange,
  fromDay,
  isScheduled,
  scheduledChanges,
  type TermField,
  type Terms,
} from "./terms";

type Dated = Stored & { terms: Terms[] };

/** Stands in the dialog that edits or drops `change`, and can watch its values. */
export interface ChangeNoticeProps<R extends Dated> {
  record: R;
  change: R["terms"][number] & { effectiveFrom: string };
  before: R["terms"][number];
  isDropped?: boolean;
}

interface Props<R extends Dated> {
  resource: string;
  record: R;
  fields: TermField[];
  Notice: ComponentType<ChangeNoticeProps<R>>;
}

const startsOn: TermField = {
  source: "effectiveFrom",
  label: "terms.effectiveFrom",
  Input: Day,
  required: true,
};

/** A record's terms as they began, and each change since and to come. */
export function TermsOverTime<R extends Dated>(props: Props<R>) {
  const { resource, record, fields } = props;
  if (record.terms.length < 2) return null;
  const inForce = Math.max(
    record.terms.findLastIndex((terms) => !isScheduled(terms)),
    0,
  );
  const mayEdit = can("edit_change", resource);
  return (
    <Section title={t("terms.overTime")}>
      <Stack component="ol" spacing={1} sx={{ m: 0, p: 0, listStyle: "none" }}>
        {record.terms.map((terms, index) => (
          <Row component="li" key={terms.effectiveFrom ?? ""} sx={{ columnGap: 2, minHeight: 32 }}>
            <Box sx={{ width: 104 }}>
              <Standing terms={terms} isPast={index < inForce} />
            </Box>
            <Box sx={{ flex: "1 1 240px" }}>
              <strong>
                {terms.effectiveFrom
                  ? t("terms.since", { day: formatDay(terms.effectiveFrom) })
                  : t("terms.atFirst")}
                :
              </strong>{" "}
              {describeChange(fields, terms, record.terms[index - 1])}
            </Box>
            {mayEdit && index > 0 && <ChangeButtons {...props} index={index} />}
          </Row>
        ))}
      </Stack>
    </Section>
  );
}

function Standing({ terms, isPast }: { terms: Terms; isPast: boolean }) {
  if (isPast) return <Tag label={t("terms.earlier")} />;
  if (isScheduled(terms)) return <Tag label={t("terms.scheduled")} tone="info" />;
  return <Tag label={t("terms.inForce")} tone="success" />;
}

function ChangeButtons<R extends Dated>({
  resource,
  record,
  fields,
  Notice,
  index,
}: Props<R> & { index: number }) {
  const change = record.terms[index] as ChangeNoticeProps<R>["change"];
  const before = record.terms[index - 1]!;
  const path = `${resource}/${record.id}/terms/${change.effectiveFrom}`;
  const title = t("terms.changeOf", { day: formatDay(change.effectiveFrom) });
  const button = { size: "small", variant: "text" } as const;
  // A change is moved or dropped only by someone who could have made all of it.
  const own = fields.filter(({ source }) => canSet(source, resource));
  const changed = changedFields(fields, change, before);
  const isAllOwn = changed.every((field) => own.includes(field));
  if (!isAllOwn && !changed.some((field) => own.includes(field))) return null;
  return (
    <Row>
      <DialogButton
        button={button}
        label={t("terms.editChange")}
        submitLabel={t("common.save")}
        title={title}
        isWide
        record={change}
        fields={isAllOwn ? [startsOn, ...own] : own}
        act={(edit) => put(path, { ...edit, version: record.version })}
      >
        <Notice {...{ record, change, before }} />
      </DialogButton>
      {isAllOwn && (
        <DialogButton
          button={button}
          isDangerous
          label={t("terms.dropChange")}
          title={title}
          explanation={t("terms.dropExplanation", {
            change: describeChange(fields, change, before),
          })}
          act={() => request(path, { method: "DELETE" })}
        >
          <Notice {...{ record, change, before }} isDropped />
        </DialogButton>
      )}
    </Row>
  );
}

/** In a form, which shows and edits today's terms. */
export function ScheduledChanges({
  fields,
  timeline = [],
}: {
  fields: TermField[];
  timeline?: Terms[];
}) {
  const changes = scheduledChanges(fields, timeline);
  if (!changes.length) return null;
  return (
    <Alert severity="info" role="note" sx={{ mt: 2 }}>
      <AlertTitle>{t("terms.nextChange")}</AlertTitle>
      {changes.map(({ day, what }) => (
        <Typography key={day} variant="body2" sx={{ fontWeight: 600 }}>
          {fromDay(day, what)}
        </Typography>
      ))}
      {t("terms.scheduledStay")}
    </Alert>
  );
}
