import { Avatar, Box, Card, LinearProgress, Stack, Typography } from "@mui/material";
import { Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t, type Key } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { useSample } from "../server/client";
import { titleAt } from "../widgets/format";
import { Muted, Pair, Person, Picture, Split, Tiles } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import type { Profile } from "./data";
import { Faces, ProfilePost } from "./ProfilePost";

export function ProfilePage() {
  return (
    <Page title={titleAt("/pages/profile")}>
      <Loaded query={useSample<Profile>("/profile/data")}>
        {(profile) => (
          <>
            <Header {...profile.header} />
            <Split columns="3fr 4fr 3fr">
              <Stack spacing={2}>
                <About {...profile.userAbout} />
                <People
                  title="samples.account.pages"
                  people={profile.suggestedPages}
                  detailOf={(page) => page.subtitle}
                />
                <People
                  title="samples.account.feeds"
                  people={profile.twitterFeeds}
                  detailOf={(feed) => feed.desc}
                />
              </Stack>
              <Stack spacing={2}>
                {profile.posts.map((post) => (
                  <ProfilePost key={post.postTime} post={post} />
                ))}
              </Stack>
              <Stack spacing={2}>
                <Section title={t("samples.account.photos")}>
                  <Tiles least={72}>
                    {profile.latestPhotos.map(({ img }) => (
                      <Picture key={img} src={img} ratio="1" sx={{ borderRadius: 1 }} />
                    ))}
                  </Tiles>
                </Section>
                <People
                  title="samples.account.suggestions"
                  people={profile.suggestions}
                  detailOf={({ mutualFriend }) =>
                    t("samples.account.mutual", { count: mutualFriend })
                  }
                />
                <Poll polls={profile.polls} />
              </Stack>
            </Split>
          </>
        )}
      </Loaded>
    </Page>
  );
}

const Header = ({ coverImg, avatar, username, designation }: Profile["header"]) => (
  <Card>
    <Picture src={coverImg} sx={{ height: { xs: 120, md: 200 } }} />
    <Row sx={{ gap: 2, p: 2 }}>
      <Avatar
        src={avatar}
        alt=""
        sx={{ width: 88, height: 88, mt: -6, border: 4, borderColor: "background.paper" }}
      />
      <Box sx={{ flex: 1 }}>
        <Typography variant="h2">{username}</Typography>
        <Muted>{designation}</Muted>
      </Box>
      <LinkButton to="/pages/account-settings" label="crud.edit" variant="outlined" />
    </Row>
  </Card>
);

const About = ({ about, joined, lives, email, website }: Profile["userAbout"]) => (
  <Section title={t("samples.account.about")}>
    <Typography sx={{ mb: 1 }}>{about}</Typography>
    <Pair label={t("samples.account.joined")}>{formatDay(joined)}</Pair>
    <Pair label={t("samples.account.lives")}>{lives}</Pair>
    <Pair label={t("common.email")}>{email}</Pair>
    <Pair label={t("samples.words.website")}>{website}</Pair>
  </Section>
);

function People<T extends { username: string; avatar: string }>(props: {
  title: Key;
  people: T[];
  detailOf(one: T): string;
}) {
  return (
    <Section title={t(props.title)}>
      <Stack spacing={1.5}>
        {props.people.map((one) => (
          <Person
            key={one.username}
            name={one.username}
            avatar={one.avatar}
            detail={props.detailOf(one)}
            wraps
          />
        ))}
      </Stack>
    </Section>
  );
}

const Poll = ({ polls }: Pick<Profile, "polls">) => (
  <Section title={t("samples.account.poll")}>
    {polls.map(({ name, result, votedUser }) => (
      <div key={name}>
        <Pair label={name}>{result}</Pair>
        <LinearProgress
          variant="determinate"
          aria-label={name}
          value={parseInt(result)}
          sx={{ mb: 1, borderRadius: 1 }}
        />
        <Faces people={votedUser} />
      </div>
    ))}
  </Section>
);
