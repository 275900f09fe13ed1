import { Stack } from "@mui/material";
import { useNavigate } from "react-router";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { useSample } from "../server/client";
import { Person } from "../widgets/layout";
import { TextLink } from "../widgets/links";
import { SideList } from "../widgets/SideList";
import type { Sidebar } from "./calls";

export const LIST = "/pages/blog/list";

export function BlogSidebar({ chosen = "" }: { chosen?: string }) {
  const navigate = useNavigate();
  const { recentPosts = [], categories = [] } =
    useSample<Sidebar>("/blog/list/data/sidebar").data ?? {};
  return (
    <Stack spacing={2}>
      <Section title={t("samples.blog.categories")}>
        <SideList
          items={categories.map(({ category, icon }) => ({
            value: category,
            label: category,
            icon,
          }))}
          chosen={chosen}
          onChoose={(category) =>
            navigate(category === chosen ? LIST : `${LIST}?category=${category}`)
          }
        />
      </Section>
      <Section title={t("samples.blog.recent")}>
        <Stack spacing={1.5}>
          {recentPosts.map(({ id, img, title, createdTime }) => (
            <Person
              key={id}
              avatar={img}
              name={<TextLink to={`/pages/blog/detail/${id}`}>{title}</TextLink>}
              detail={formatDay(createdTime)}
            />
          ))}
        </Stack>
      </Section>
    </Stack>
  );
}
