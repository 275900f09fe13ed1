import { alpha, Chip } from "@mui/material";

export type Tone = "success" | "error" | "warning" | "info" | "neutral";

export function Tag({ label, tone = "neutral" }: { label: string; tone?: Tone }) {
  return (
    <Chip
      component="span"
      size="small"
      label={label}
      sx={({ palette }) => {
        const color = tone === "neutral" ? palette.text.secondary : palette[tone].main;
        return {
          height: 22,
          mr: 0.5,
          borderRadius: 1.5,
          bgcolor: alpha(color, 0.1),
          color,
          fontSize: 12,
          fontWeight: 600,
        };
      }}
    />
  );
}
