import Favorite from "@mui/icons-material/Favorite";
import { Avatar, AvatarGroup, Button, Stack, Typography } from "@mui/material";
import { useState } from "react";
import { Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { formatCount } from "../../i18n/format";
import { formatMoment } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import { Muted, Person, Picture } from "../widgets/layout";
import type { Profile } from "./data";

export function Faces({ people }: { people: { username: string; avatar: string }[] }) {
  return (
    <AvatarGroup spacing={4} sx={{ "& .MuiAvatar-root": { width: 24, height: 24 } }}>
      {people.map(({ username, avatar }) => (
        <Avatar key={username} src={avatar} alt={username} />
      ))}
    </AvatarGroup>
  );
}

export function ProfilePost({ post }: { post: Profile["posts"][number] }) {
  const [isLiked, setLiked] = useState(post.youLiked);
  return (
    <Section>
      <Stack spacing={1.5}>
        <Person name={post.username} avatar={post.avatar} detail={formatMoment(post.postTime)} />
        <Typography>{post.postText}</Typography>
        <Picture src={post.postImg} sx={{ borderRadius: 1 }} />
        <Row>
          <Button
            color={isLiked ? "error" : "inherit"}
            title={t("samples.account.like")}
            aria-pressed={isLiked}
            startIcon={isLiked ? <Favorite /> : <Icon name="Heart" />}
            onClick={() => setLiked(!isLiked)}
          >
            {formatCount(post.likes - Number(post.youLiked) + Number(isLiked))}
          </Button>
          <Faces people={post.likedUsers} />
          <Muted sx={{ ml: "auto" }}>
            {t("samples.account.reactions", { comments: post.comments, share: post.share })}
          </Muted>
        </Row>
        {post.detailedComments.map(({ username, avatar, comment }) => (
          <Person key={username} name={username} avatar={avatar} detail={comment} wraps />
        ))}
      </Stack>
    </Section>
  );
}
