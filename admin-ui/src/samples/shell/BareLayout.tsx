import { Box, Card, Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { t } from "../../i18n/catalogue";
import { landscape } from "../invented/pictures";
import { Logo, PRODUCT } from "../../ui/Logo";
import { TextLink } from "../widgets/links";
import { Notice } from "./Notice";

interface Props {
  title: string;
  /** Puts a picture beside the content, which otherwise stands alone on a card. */
  isIllustrated?: boolean;
  children: ReactNode;
}

/** A page without the menu. */
export function BareLayout({ title, isIllustrated, children }: Props) {
  const picture = {
    flex: 2,
    display: { xs: "none", md: "block" },
    background: `url("${landscape(7)}") right/cover`,
  };
  return (
    <Stack sx={{ minHeight: "100dvh" }}>
      <title>{`${title} · ${PRODUCT}`}</title>
      <Notice />
      <Box
        component="main"
        sx={{ display: "flex", flex: 1, bgcolor: isIllustrated ? "background.paper" : undefined }}
      >
        {isIllustrated && <Box sx={picture} />}
        <Stack
          spacing={2}
          sx={{ flex: "1 1 240px", alignItems: "center", justifyContent: "center", p: 2 }}
        >
          <Card
            sx={{
              width: "min(420px, 100%)",
              p: { xs: 2.5, sm: 4 },
              ...(isIllustrated && { border: 0 }),
            }}
          >
            <Stack spacing={2}>
              <Logo />
              <Typography variant="h1">{title}</Typography>
              {children}
            </Stack>
          </Card>
          <Typography>
            <TextLink to="/dashboard/analytics" color="textSecondary">
              {t("samples.shell.toSamples")}
            </TextLink>
          </Typography>
        </Stack>
      </Box>
    </Stack>
  );
}
