import ExpandMore from "@mui/icons-material/ExpandMore";
import { Accordion, AccordionDetails, AccordionSummary, Typography } from "@mui/material";
import { Empty, Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Muted, Split } from "../widgets/layout";
import { SideList } from "../widgets/SideList";
import type { FaqTopic } from "./faq";

export const Answers = ({ qandA }: Pick<FaqTopic, "qandA">) =>
  qandA.map(({ question, ans }, index) => (
    <Accordion key={question} disableGutters elevation={0} defaultExpanded={!index}>
      <AccordionSummary expandIcon={<ExpandMore />} sx={{ px: 0 }}>
        <Typography component="span" sx={{ fontWeight: 550 }}>
          {question}
        </Typography>
      </AccordionSummary>
      <AccordionDetails sx={{ px: 0, pt: 0 }}>
        <Muted>{ans}</Muted>
      </AccordionDetails>
    </Accordion>
  ));

export function FaqPage() {
  const [{ q, topic }, change] = useUrlState({ q: "", topic: "" });
  const query = useSample<Record<string, FaqTopic>>("/faq/data", { q });

  function show(topics: Record<string, FaqTopic>) {
    const items = Object.entries(topics).map(([value, found]) => ({
      ...found,
      value,
      label: found.title,
    }));
    const shown = items.find(({ value }) => value === topic) ?? items[0];
    if (!shown) return <Empty text={t("app.nothingFound")} />;
    return (
      <Split columns="240px 1fr">
        <SideList
          items={items}
          chosen={shown.value}
          onChoose={(chosen) => change({ topic: chosen })}
        />
        <Section title={shown.title} action={<Muted>{shown.subtitle}</Muted>}>
          <Answers qandA={shown.qandA} />
        </Section>
      </Split>
    );
  }

  return (
    <Page narrow title={titleAt("/pages/faq")}>
      <Row>
        <SearchBox value={q} onChange={(typed) => change({ q: typed })} />
      </Row>
      <Loaded query={query}>{show}</Loaded>
    </Page>
  );
}
