import { Hono, type Context } from "hono";
import { withId } from "../server/listing";
import { categories, type Post } from "./data";

const byline = ({ id, avatar, userFullName }: Post) => ({ id, avatar, userFullName });

const summaryOf = (post: Post) => ({
  ...byline(post),
  img: post.img,
  title: post.title,
  blogPosted: post.createdTime,
  tags: post.tags,
  excerpt: post.content.split("\n")[0]!,
  comment: post.comments.length,
});

const sidebarOf = (posts: Post[]) => ({
  recentPosts: posts
    .slice(0, 4)
    .map(({ img, title, id, createdTime }) => ({ img, title, id, createdTime })),
  categories,
});

const detailOf = ({ comments, ...post }: Post) => ({
  blog: { ...post, comments: comments.length },
  comments,
});

const draftOf = (post: Post) => ({
  ...byline(post),
  createdTime: post.createdTime,
  blogTitle: post.title,
  blogCategories: post.tags.map((label) => ({ value: label.toLowerCase(), label })),
  slug: post.slug,
  status: post.status,
  excerpt: post.content,
  featuredImage: post.img,
});

export type Summary = ReturnType<typeof summaryOf>;
export type Sidebar = ReturnType<typeof sidebarOf>;
export type Detail = ReturnType<typeof detailOf>;
export type Draft = ReturnType<typeof draftOf>;

export function blogCalls({ posts }: { posts: Post[] }) {
  const asked = (c: Context) => withId(posts, c.req.query("id")) ?? posts[0]!;
  return new Hono()
    .basePath("/blog/list/data")
    .get("/", (c) => c.json(posts.map(summaryOf)))
    .get("/sidebar", (c) => c.json(sidebarOf(posts)))
    .get("/detail", (c) => c.json(detailOf(asked(c))))
    .get("/edit", (c) => c.json(draftOf(asked(c))));
}
