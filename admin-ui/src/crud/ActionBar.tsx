import type { ReactNode } from "react";
import { Row } from "./Row";

/** A long page's main buttons, which stay in sight at its foot. */
export function ActionBar({ children }: { children: ReactNode }) {
  return (
    <Row
      sx={{ position: "sticky", bottom: 0, zIndex: 1000, py: 1.5, bgcolor: "background.default" }}
    >
      {children}
    </Row>
  );
}
