import { Box, Stack, Typography } from "@mui/material";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { Icon, ICONS } from "../widgets/Icon";
import { Muted, Tiles } from "../widgets/layout";

const VARIANTS = ["h1", "h6", "h2", "h3", "body1", "body2", "caption"] as const;
const COLORS = [
  ...["primary.main", "info.main", "warning.main", "error.main"],
  ...["text.primary", "text.secondary", "divider", "background.default"],
];

export const TypeScale = () => (
  <Section>
    <Stack spacing={2}>
      {VARIANTS.map((variant) => (
        <div key={variant}>
          <Muted>{variant}</Muted>
          <Typography variant={variant} component="p">
            {t("samples.gallery.pangram")}
          </Typography>
        </div>
      ))}
    </Stack>
  </Section>
);

export const Colors = () => (
  <Section>
    <Tiles least={200}>
      {COLORS.map((color) => (
        <div key={color}>
          <Box
            sx={{
              height: 80,
              mb: 0.5,
              border: 1,
              borderColor: "divider",
              borderRadius: 1,
              bgcolor: color,
            }}
          />
          <Muted>{color}</Muted>
        </div>
      ))}
    </Tiles>
  </Section>
);

export const Icons = () => (
  <Section>
    <Tiles least={88}>
      {Object.keys(ICONS).map((name) => (
        <Box key={name} sx={{ py: 1, textAlign: "center" }}>
          <Icon name={name} fontSize="medium" />
          <Muted>{name}</Muted>
        </Box>
      ))}
    </Tiles>
  </Section>
);
