import { useNavigate, useParams } from "react-router";
import { fieldKinds } from "../../crud/fields";
import { Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { records, useSample } from "../server/client";
import { withId } from "../server/listing";
import { parentAt, titleAt } from "../widgets/format";
import { EditForm, manyOf } from "../widgets/forms";
import { Person, Picture } from "../widgets/layout";
import { LIST } from "./BlogSidebar";
import type { Draft } from "./calls";
import { categories } from "./data";

const field = fieldKinds<Draft>();
const FIELDS = [
  field.text("blogTitle", "common.name", { required: true }),
  field.text("slug", "samples.blog.slug", { required: true }),
  field.custom("blogCategories", "samples.blog.categories", {
    isWide: true,
    Input: manyOf(Object.fromEntries(categories.map(({ category }) => [category, category]))),
    toForm: (chosen: Draft["blogCategories"]) => chosen.map(({ label }) => label),
    toApi: (labels: string[]) => labels.map((label) => ({ value: label.toLowerCase(), label })),
  }),
  field.note("excerpt", "samples.blog.content", { required: true }),
];

export function BlogEditPage() {
  const navigate = useNavigate();
  const query = useSample<Draft>("/blog/list/data/edit", { id: useParams().id ?? "" });
  function save(id: number, { blogTitle, slug, blogCategories, excerpt }: Draft) {
    const tags = blogCategories.map(({ label }) => label);
    Object.assign(withId(records.posts, id)!, { title: blogTitle, slug, tags, content: excerpt });
    return navigate(`/pages/blog/detail/${id}`);
  }
  return (
    <Page narrow title={titleAt("/pages/blog/edit")} parent={parentAt(LIST)}>
      <Loaded query={query}>
        {(draft) => (
          <Section key={draft.id}>
            <EditForm fields={FIELDS} record={draft} save={(values) => save(draft.id, values)}>
              <Picture src={draft.featuredImage} sx={{ height: 160, borderRadius: 1 }} />
              <Row>
                <Person
                  name={draft.userFullName}
                  avatar={draft.avatar}
                  detail={formatDay(draft.createdTime)}
                />
                <Tag tone="success" label={t(`samples.blog.${draft.status}`)} />
              </Row>
            </EditForm>
          </Section>
        )}
      </Loaded>
    </Page>
  );
}
