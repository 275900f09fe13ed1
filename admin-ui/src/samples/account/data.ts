import { owner, person } from "../invented/people";
import { initials, landscape } from "../invented/pictures";
import { daysAhead, hoursAgo, numbered } from "../invented/random";

const { avatar, username, fullName, email, company, country, contact } = owner;
const about =
  "I run a small shop for well-made everyday things, and walk in the hills at weekends.";
const website = "https://example.com";

export const accountSettings = () => ({
  general: { avatar, username, fullName, email, company },
  info: { bio: about, dob: "1988-04-17", country, website, phone: contact },
  social: {
    socialLinks: {
      twitter: `${website}/alma`,
      facebook: "",
      google: "",
      linkedIn: "",
      instagram: "",
      quora: "",
    },
    connections: { twitter: true, google: true, facebook: false, github: false },
  },
  notification: {
    commentOnArticle: true,
    answerOnForm: true,
    followMe: false,
    newAnnouncements: true,
    productUpdates: true,
    blogDigest: false,
  },
});

const someone = (number: number) => ({
  username: person(number).fullName,
  avatar: person(number).avatar,
});
const POSTS = [
  [
    "Up before sunrise, and the whole valley to ourselves.",
    "Which trail was this? It looks wonderful.",
  ],
  ["The cover of our spring catalogue is finally chosen.", "The hills won! A good choice."],
] as const;

export const profile = {
  header: { avatar, username: fullName, designation: "Shop owner", coverImg: landscape(7) },
  userAbout: { about, joined: daysAhead(-1400), lives: `Brno, ${country}`, email, website },
  suggestedPages: ["Slow Sundays", "Paper Makers", "Hill Walkers"].map((name) => ({
    username: name,
    avatar: initials(name),
    subtitle: "Community",
  })),
  twitterFeeds: ["A tidy shelf is a kind of poem.", "Our workshop has two places left."].map(
    (desc, index) => ({
      ...someone(index + 8),
      desc,
    }),
  ),
  posts: POSTS.map(([postText, comment], index) => ({
    ...someone(0),
    postTime: hoursAgo(5 + index * 50),
    postText,
    postImg: landscape(index + 1),
    likes: index ? 86 : 1240,
    youLiked: !index,
    comments: 1,
    share: 12 + index,
    likedUsers: numbered(4, (number) => someone(number + index * 4)),
    detailedComments: [{ ...someone(index + 3), comment }],
  })),
  latestPhotos: numbered(6, (number) => ({ img: landscape(number + 10) })),
  suggestions: numbered(4, (number) => ({ ...someone(number + 20), mutualFriend: 9 - number })),
  polls: [
    { name: "Mountains", result: "58%", votedUser: numbered(3, someone) },
    { name: "The sea", result: "42%", votedUser: [someone(5), someone(6)] },
  ],
};

export type AccountSettings = ReturnType<typeof accountSettings>;
export type Profile = typeof profile;
