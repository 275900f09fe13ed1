import { Box, Card, CardActionArea, Stack, Typography } from "@mui/material";
import { Link, useNavigate, useParams } from "react-router";
import { Loaded, Page, Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { slugOf } from "../invented/random";
import { useSample } from "../server/client";
import { parentAt, titleAt } from "../widgets/format";
import { Html } from "../widgets/Html";
import { Muted, Picture, Split, Tiles } from "../widgets/layout";
import { TextLink } from "../widgets/links";
import { Missing } from "../widgets/Missing";
import { colorOf, SideList } from "../widgets/SideList";
import type { articles, cards, categories } from "./knowledge";

const BASE = "/pages/knowledge-base";

export function KnowledgeBasePage() {
  const topics = useSample<typeof cards>("/faq/data/knowledge_base").data ?? [];
  return (
    <Page narrow title={titleAt(BASE)}>
      <Tiles>
        {topics.map(({ category, img, title, desc }) => (
          <Card key={category}>
            <CardActionArea component={Link} to={`${BASE}/${category}`}>
              <Picture src={img} />
              <Box sx={{ p: 2 }}>
                <Typography variant="h2">{title}</Typography>
                <Muted>{desc}</Muted>
              </Box>
            </CardActionArea>
          </Card>
        ))}
      </Tiles>
    </Page>
  );
}

function Questions({ questions }: { questions: { question: string; slug: string }[] }) {
  const { category } = useParams();
  return (
    <Stack spacing={1.5}>
      {questions.map(({ question, slug }) => (
        <Typography key={slug}>
          <TextLink to={`${BASE}/${category}/${slug}`} color="primary">
            {question}
          </TextLink>
        </Typography>
      ))}
    </Stack>
  );
}

export function CategoryPage() {
  const navigate = useNavigate();
  const { category } = useParams();

  function show(all: typeof categories) {
    const items = all.map((each) => ({
      ...each,
      value: slugOf(each.title),
      label: each.title,
      color: colorOf(each.iconColor),
    }));
    const shown = items.find(({ value }) => value === category);
    if (!shown) return <Missing list={BASE} />;
    return (
      <Page narrow title={shown.title} parent={parentAt(BASE)}>
        <Split columns="240px 1fr">
          <SideList
            items={items}
            chosen={shown.value}
            onChoose={(slug) => navigate(`${BASE}/${slug}`)}
          />
          <Section>
            <Questions questions={shown.questions} />
          </Section>
        </Split>
      </Page>
    );
  }

  return <Loaded query={useSample<typeof categories>("/faq/data/category")}>{show}</Loaded>;
}

export function QuestionPage() {
  const query = useSample<(typeof articles)[number]>("/faq/data/question", {
    slug: useParams().slug!,
  });
  return (
    <Loaded query={query}>
      {({ title, lastUpdated, content, relatedQuestions }) => (
        <Page narrow title={title} parent={parentAt(BASE)}>
          <Split columns="1fr 300px">
            <Section>
              <Muted>{t("samples.help.updated", { day: formatDay(lastUpdated) })}</Muted>
              <Html html={content} />
            </Section>
            <Section title={t("samples.help.related")}>
              <Questions questions={relatedQuestions} />
            </Section>
          </Split>
        </Page>
      )}
    </Loaded>
  );
}
