import { Box, Card, Stack, Typography } from "@mui/material";
import { useParams } from "react-router";
import { Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { formatCount, formatDay } from "../../i18n/format";
import { useSample } from "../server/client";
import { parentAt, titleAt } from "../widgets/format";
import { Html } from "../widgets/Html";
import { Muted, Person, Picture, Split, Tiles } from "../widgets/layout";
import { LinkButton, TextLink } from "../widgets/links";
import { BlogSidebar, LIST } from "./BlogSidebar";
import type { Detail, Summary } from "./calls";

const Byline = ({
  post,
  day,
}: {
  post: Pick<Summary, "userFullName" | "avatar" | "tags">;
  day: string;
}) => (
  <Row sx={{ gap: 0 }}>
    <Person name={post.userFullName} avatar={post.avatar} detail={formatDay(day)} />
    {post.tags.map((tag) => (
      <Tag key={tag} label={tag} tone="info" />
    ))}
  </Row>
);

export function BlogListPage() {
  const [{ category }] = useUrlState({ category: "" });
  const posts = useSample<Summary[]>("/blog/list/data").data ?? [];
  return (
    <Page title={titleAt(LIST)}>
      <Split columns="1fr 320px">
        <Tiles>
          {posts
            .filter(({ tags }) => !category || tags.includes(category))
            .map((post) => (
              <Card key={post.id} component="article">
                <Picture src={post.img} />
                <Box sx={{ p: 2 }}>
                  <Typography variant="h2" sx={{ mb: 1.5 }}>
                    <TextLink to={`/pages/blog/detail/${post.id}`}>{post.title}</TextLink>
                  </Typography>
                  <Byline post={post} day={post.blogPosted} />
                  <Html html={post.excerpt} />
                  <Muted>{t("samples.blog.comments", { count: formatCount(post.comment) })}</Muted>
                </Box>
              </Card>
            ))}
        </Tiles>
        <BlogSidebar chosen={category} />
      </Split>
    </Page>
  );
}

export function BlogDetailPage() {
  const query = useSample<Detail>("/blog/list/data/detail", { id: useParams().id ?? "" });
  return (
    <Loaded query={query}>
      {({ blog, comments }) => (
        <Page
          title={blog.title}
          parent={parentAt(LIST)}
          actions={<LinkButton to={`/pages/blog/edit/${blog.id}`} label="crud.edit" />}
        >
          <Split columns="1fr 320px">
            <Stack spacing={2}>
              <Card component="article">
                <Picture src={blog.img} ratio="5 / 2" />
                <Box sx={{ p: 2.5 }}>
                  <Byline post={blog} day={blog.createdTime} />
                  <Html html={blog.content} />
                  <Muted>
                    {t("samples.blog.bookmarked", { count: formatCount(blog.bookmarked) })}
                  </Muted>
                </Box>
              </Card>
              <Section title={t("samples.blog.comments", { count: formatCount(blog.comments) })}>
                <Stack spacing={2}>
                  {comments.map(({ userFullName, avatar, commentedAt, commentText }) => (
                    <div key={userFullName}>
                      <Person name={userFullName} avatar={avatar} detail={formatDay(commentedAt)} />
                      <Typography sx={{ mt: 0.5, ml: 5.5 }}>{commentText}</Typography>
                    </div>
                  ))}
                </Stack>
              </Section>
            </Stack>
            <BlogSidebar />
          </Split>
        </Page>
      )}
    </Loaded>
  );
}
