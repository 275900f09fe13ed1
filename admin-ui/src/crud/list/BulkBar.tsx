import Close from "@mui/icons-material/Close";
import { Box, Button, IconButton, Paper, Typography } from "@mui/material";
import { useEffect, useEffectEvent, useState } from "react";
import { useListContext } from "react-admin";
import { post } from "../../api/client";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { showFailure, showSuccess } from "../../ui/toastStore";
import {
  allows,
  apiOf,
  canRestore,
  fieldsOf,
  isSettable,
  type BulkProps,
  type Descriptor,
  type Field,
  type Values,
} from "../descriptor";
import { choiceInput } from "../fields";
import { DialogButton } from "../form/DialogButton";
import { apiValue } from "../form/payload";

export function BulkBar({ descriptor }: { descriptor: Descriptor }) {
  const { selectedIds = [], onUnselectItems, total = 0, filterValues } = useListContext();
  // "All that match" lasts until a row is ticked or unticked.
  const [allOf, setAllOf] = useState<unknown>();
  const isAll = allOf === selectedIds;

  // A selection must not reach records that the filter has since hidden.
  const unselect = useEffectEvent(() => onUnselectItems());
  const filterKey = JSON.stringify(filterValues);
  useEffect(() => unselect(), [filterKey]);

  if (!selectedIds.length) return null;
  const props: BulkProps = {
    selection: isAll
      ? { filter: { ...filterValues, ...descriptor.scope } }
      : { ids: selectedIds as number[] },
    count: isAll ? total : selectedIds.length,
    onDone: () => onUnselectItems(),
  };
  return (
    <Paper
      role="toolbar"
      aria-label={t("crud.selected", { count: props.count })}
      elevation={8}
      sx={{
        position: "sticky",
        bottom: 16,
        zIndex: 10,
        display: "flex",
        flexWrap: "wrap",
        alignItems: "center",
        gap: 1,
        p: 1,
        pr: 1.5,
        border: 1,
        borderColor: "primary.main",
      }}
    >
      <IconButton size="small" aria-label={t("crud.unselect")} onClick={props.onDone}>
        <Close fontSize="small" />
      </IconButton>
      <Typography sx={{ fontWeight: 600 }}>{t("crud.selected", { count: props.count })}</Typography>
      {props.count < total && (
        <Button onClick={() => setAllOf(selectedIds)}>
          {t("crud.selectAll", { count: total })}
        </Button>
      )}
      <Box sx={{ flex: 1 }} />
      {descriptor.bulkActions?.map((Action, index) => (
        <Action key={index} {...props} />
      ))}
      <StandardActions
        descriptor={descriptor}
        showsInactive={filterValues.isActive === false}
        {...props}
      />
    </Paper>
  );
}

function StandardActions({
  descriptor,
  showsInactive,
  selection,
  count,
  onDone,
}: BulkProps & { descriptor: Descriptor; showsInactive: boolean }) {
  const { removal, BulkNotice } = descriptor;
  const title = (label: string) => `${label} (${formatNumber(count)})`;
  const [{ editable, inputs }] = useState(() => editingFields(descriptor));

  async function act(action: string, key: string, data?: Values) {
    const { ids, skipped } = await post<{ ids: number[]; skipped?: number[] }>(
      `${apiOf(descriptor)}/bulk`,
      { action, ...selection, data },
      key,
    );
    showSuccess(t("crud.changedCount", { count: ids.length }));
    if (skipped) showFailure(t("crud.overtaken", { number: formatNumber(skipped.length) }));
    onDone();
  }

  function edit(_: Values, key: string, values: Values) {
    const field = editable.find(({ source }) => source === values.field)!;
    const sent = field.bulkWith ? [field, field.bulkWith] : [field];
    return act(
      "update",
      key,
      Object.fromEntries(sent.map((each) => [each.source, apiValue(each, values[each.source])])),
    );
  }

  return (
    <>
      {editable.length > 0 && (
        <DialogButton
          label={t("crud.bulkEdit")}
          title={title(t("crud.bulkEdit"))}
          fields={inputs}
          act={edit}
        >
          {BulkNotice && <BulkNotice selection={selection} />}
        </DialogButton>
      )}
      {showsInactive
        ? canRestore(descriptor) && (
            <DialogButton
              label={t("crud.restore")}
              title={title(t("crud.restore"))}
              act={(_, key) => act("restore", key)}
            />
          )
        : removal &&
          allows(descriptor, "delete") && (
            <DialogButton
              isDangerous
              label={t(removal.action)}
              title={title(t(removal.action))}
              explanation={t(removal.consequence)}
              act={(_, key) => act("delete", key)}
            />
          )}
    </>
  );
}

function editingFields(descriptor: Descriptor) {
  const editable = fieldsOf(descriptor).filter(
    (field) => field.bulk && isSettable(descriptor, field),
  );
  const choices = Object.fromEntries(editable.map(({ source, label }) => [source, label]));
  const inputs: Field<never>[] = [
    { source: "field", label: "crud.field", required: true, Input: choiceInput(choices) },
    ...editable.map((field) => ({
      ...field,
      when: (values: Values) => values.field === field.source,
    })),
    ...[...new Set(editable.flatMap((field) => field.bulkWith ?? []))].map((companion) => ({
      ...companion,
      when: (values: Values) =>
        editable.find(({ source }) => source === values.field)?.bulkWith === companion,
    })),
  ];
  return { editable, inputs };
}
