import { Box, Button, Card, FormControlLabel, Stack, Switch, Typography } from "@mui/material";
import { useState } from "react";
import { Columns, Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { formatDollars, titleAt } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import { Muted, Picture } from "../widgets/layout";
import { Answers } from "./FaqPage";
import type { pricing } from "./pricing";

export function PricingPage() {
  const [isYearly, setYearly] = useState(false);
  const [current, setCurrent] = useState("Basic");
  const query = useSample<typeof pricing>("/pricing/data");
  const yearly = <Switch checked={isYearly} onChange={(_, isOn) => setYearly(isOn)} />;
  return (
    <Page
      narrow
      title={titleAt("/pages/pricing")}
      actions={<FormControlLabel label={t("samples.help.yearly")} control={yearly} />}
    >
      <Loaded query={query}>
        {({ qandA, ...plans }) => (
          <>
            <Columns>
              {Object.values(plans).map((plan) => (
                <Plan
                  key={plan.title}
                  {...{ plan, isYearly }}
                  isCurrent={plan.title === current}
                  onChoose={() => setCurrent(plan.title)}
                />
              ))}
            </Columns>
            <Section title={titleAt("/pages/faq")}>
              <Answers qandA={qandA} />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

interface Props {
  plan: typeof pricing.basicPlan;
  isYearly: boolean;
  isCurrent: boolean;
  onChoose(): void;
}

function Plan({ plan, isYearly, isCurrent, onChoose }: Props) {
  const { perMonth, totalAnnual } = plan.yearlyPlan;
  return (
    <Card sx={{ borderColor: plan.popular ? "primary.main" : undefined }}>
      <Picture src={plan.img} />
      <Stack spacing={1.5} sx={{ p: 2.5 }}>
        <div>
          <Row>
            <Typography variant="h2">{plan.title}</Typography>
            {plan.popular && <Tag tone="success" label={t("samples.help.popular")} />}
          </Row>
          <Muted>{plan.subtitle}</Muted>
        </div>
        <Row sx={{ alignItems: "baseline" }}>
          <Box sx={{ fontSize: 32, fontWeight: 650 }}>
            {formatDollars(isYearly ? perMonth : plan.monthlyPrice)}
          </Box>
          <Muted>{t("samples.help.perMonth")}</Muted>
          {isYearly && (
            <Muted sx={{ ml: "auto" }}>
              {t("samples.help.perYear", { price: formatDollars(totalAnnual) })}
            </Muted>
          )}
        </Row>
        {plan.planBenefits.map((benefit) => (
          <Row key={benefit}>
            <Icon name="Check" color="primary" />
            <Typography>{benefit}</Typography>
          </Row>
        ))}
        <Button
          variant={plan.popular ? "contained" : "outlined"}
          disabled={isCurrent}
          onClick={onChoose}
        >
          {t(isCurrent ? "samples.help.current" : "samples.help.choose")}
        </Button>
      </Stack>
    </Card>
  );
}
