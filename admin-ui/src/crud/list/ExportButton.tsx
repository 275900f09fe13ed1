import Download from "@mui/icons-material/FileDownloadOutlined";
import { Button, Menu, MenuItem } from "@mui/material";
import { useState } from "react";
import { useListContext } from "react-admin";
import { download } from "../../api/download";
import { today } from "../../api/installation";
import { t } from "../../i18n/catalogue";
import { apiOf, fieldsOf, forThisUser, type Descriptor } from "../descriptor";
import { text } from "../messages";
import { useAction } from "../useApi";

const FORMATS = { xlsx: "Excel (XLSX)", csv: "CSV" };

/** The columns to export, with their headers and the words for their values. */
function labelsOf(descriptor: Descriptor) {
  const labels: Record<string, string> = { true: t(text.yes), false: t(text.no) };
  const fields = [...forThisUser([...descriptor.columns, ...(descriptor.moreColumns ?? [])]), ...fieldsOf(descriptor)];
  for (const { source, label, choices = {} } of fields.filter(({ source }) => source !== "terms")) {
    // `driverId` is exported as the `driver`'s name.
    labels[source === "externalId" ? source : source.replace(/Id$/, "")] = t(label);
    for (const [value, name] of Object.entries(choices)) labels[`${source}.${value}`] = t(name);
  }
  return labels;
}

export function ExportButton({ descriptor }: { descriptor: Descriptor }) {
  const { filterValues, sort, total } = useListContext();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const save = useAction((format: string) => {
    setAnchor(undefined);
    const query = {
      format,
      labels: labelsOf(descriptor),
      filter: { ...filterValues, ...descriptor.scope },
      sort: [sort.field, sort.order],
    };
    return download(`${apiOf(descriptor)}/export`, `${t(descriptor.labels.list)} ${today()}.${format}`, { query });
  });
  return (
    <>
      <Button
        size="small"
        startIcon={<Download />}
        disabled={!total}
        loading={save.isPending}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ fontSize: 13 }}
      >
        {t(text.export)}
      </Button>
      <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(undefined)}>
        {Object.entries(FORMATS).map(([format, name]) => (
          <MenuItem key={format} onClick={() => save.mutate(format)}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
