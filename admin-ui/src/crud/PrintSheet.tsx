import Print from "@mui/icons-material/PrintOutlined";
import { Button } from "@mui/material";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { installation, today } from "../api/installation";
import { t } from "../i18n/catalogue";
import { formatDay } from "../i18n/format";
import "./sheet.css";

/** A page's form on paper. It shows only in print, and then alone. */
export function PrintSheet({ children }: { children: ReactNode }) {
  return createPortal(
    <div className="print-sheet">
      <header>
        <strong>{installation.companyName}</strong>
        {t("crud.printedOn", { day: formatDay(today()) })}
      </header>
      {children}
    </div>,
    document.body,
  );
}

export function PrintButton({ label = t("crud.print") }: { label?: string }) {
  return (
    <Button variant="outlined" startIcon={<Print />} onClick={() => print()}>
      {label}
    </Button>
  );
}
