import { Box } from "@mui/material";
import { required } from "react-admin";
import { useWatch } from "react-hook-form";
import type { Key } from "../../i18n/catalogue";
import type { Field } from "../descriptor";
import { isOffered } from "./payload";

export const mustBeFilled = required("errors.required" satisfies Key);

export function Inputs<R>({
  fields,
  record,
  columns = 2,
}: {
  fields: Field<R>[];
  record?: R;
  columns?: number;
}) {
  const values = useWatch();
  return (
    <Box
      sx={{
        display: "grid",
        gap: 2,
        alignItems: "start",
        gridTemplateColumns: { xs: "minmax(0, 1fr)", sm: `repeat(${columns}, minmax(0, 1fr))` },
      }}
    >
      {fields
        .filter((field) => isOffered(field, values, record))
        .map(({ Input, ...field }) => (
          <Box key={field.source} sx={{ gridColumn: field.isWide ? "1 / -1" : undefined }}>
            {Input && (
              <Input
                source={field.source}
                label={field.label}
                helperText={field.hint ?? false}
                validate={field.required ? mustBeFilled : undefined}
                readOnly={field.fixed && record !== undefined}
              />
            )}
          </Box>
        ))}
    </Box>
  );
}
