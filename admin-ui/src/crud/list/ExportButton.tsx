import Download from "@mui/icons-material/FileDownloadOutlined";
import { Button, Menu, MenuItem } from "@mui/material";
import { useState } from "react";
import { useListContext } from "react-admin";
import { download } from "../../api/download";
import { today } from "../../api/installation";
import { t } from "../../i18n/catalogue";
import { locale } from "../../i18n/locale";
import { apiOf, type Descriptor } from "../descriptor";
import { useAction } from "../useApi";
import { exportLabels } from "./exportLabels";

const FORMATS = { xlsx: "Excel (XLSX)", csv: "CSV" };

export function ExportButton({ descriptor }: { descriptor: Descriptor }) {
  const { filterValues, sort, total } = useListContext();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const save = useAction((format: string) => {
    setAnchor(undefined);
    const query = {
      format,
      labels: exportLabels(descriptor),
      language: locale,
      filter: { ...filterValues, ...descriptor.scope },
      sort: [sort.field, sort.order],
    };
    return download(
      `${apiOf(descriptor)}/export`,
      `${t(descriptor.labels.list)} ${today()}.${format}`,
      { query },
    );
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
        {t("crud.export")}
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
