import { Avatar, Box, Typography, type TypographyProps } from "@mui/material";
import type { ReactNode } from "react";
import { Row } from "../../crud/Row";

export const Muted = (props: TypographyProps) => (
  <Typography variant="body2" color="textSecondary" {...props} />
);

/** Two columns of these sizes, one above the other on a narrow screen. */
export function Split({
  columns,
  isEven,
  children,
}: {
  columns: string;
  isEven?: boolean;
  children: ReactNode;
}) {
  const gridTemplateColumns = { xs: "1fr", lg: columns };
  const alignItems = isEven ? "stretch" : "start";
  return (
    <Box
      sx={{ display: "grid", gap: 2, gridTemplateColumns, alignItems, "& > *": { minWidth: 0 } }}
    >
      {children}
    </Box>
  );
}

/** Unlike `Columns`, it does not stretch a few cards over the whole row. */
export function Tiles({ least = 280, children }: { least?: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(auto-fill, minmax(min(${least}px, 100%), 1fr))`;
  return <Box sx={{ display: "grid", gap: 2, gridTemplateColumns }}>{children}</Box>;
}

export function Picture({
  src,
  ratio = "16 / 9",
  sx,
}: {
  src: string;
  ratio?: string;
  sx?: object;
}) {
  const filling = { display: "block", width: "100%", aspectRatio: ratio, objectFit: "cover" };
  return <Box component="img" src={src} alt="" sx={{ ...filling, ...sx }} />;
}

interface PersonProps {
  name: ReactNode;
  avatar?: string | null;
  detail?: ReactNode;
  /** Lets a long detail take more lines, rather than cutting it short. */
  wraps?: boolean;
}

export function Person({ name, avatar, detail, wraps }: PersonProps) {
  return (
    <Box sx={{ display: "flex", flex: 1, alignItems: "center", gap: 1.25, minWidth: 0 }}>
      <Avatar src={avatar || undefined} alt="" sx={{ width: 34, height: 34 }} />
      <Box sx={{ minWidth: 0 }}>
        <Typography noWrap sx={{ fontWeight: 600 }}>
          {name}
        </Typography>
        {detail && <Muted noWrap={!wraps}>{detail}</Muted>}
      </Box>
    </Box>
  );
}

/** A label, and its value at the far end of the line. */
export function Pair({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Row
      sx={{
        flexWrap: "nowrap",
        justifyContent: "space-between",
        alignItems: "baseline",
        gap: 2,
        py: 0.5,
      }}
    >
      <Muted sx={{ flex: "none" }}>{label}</Muted>
      <Typography
        component="div"
        sx={{ fontWeight: 550, textAlign: "right", overflowWrap: "anywhere" }}
      >
        {children}
      </Typography>
    </Row>
  );
}
