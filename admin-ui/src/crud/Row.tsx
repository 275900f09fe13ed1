import { Box, type BoxProps } from "@mui/material";

/** Things side by side, which wrap on a narrow screen. */
export function Row({ sx, ...box }: BoxProps) {
  return (
    <Box {...box} sx={{ display: "flex", flexWrap: "wrap", alignItems: "center", gap: 1, ...sx }} />
  );
}
