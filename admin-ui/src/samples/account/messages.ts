import { bilingual } from "../widgets/bilingual";

export const text = bilingual("account", {
  general: ["Obecné", "General"],
  info: ["Informace", "Information"],
  social: ["Sociální sítě", "Social"],
  notification: ["Oznámení", "Notifications"],
  connections: ["Propojené účty", "Connected accounts"],
  about: ["O mně", "About"],
  dob: ["Datum narození", "Date of birth"],
  joined: ["Členem od", "Joined"],
  lives: ["Bydliště", "Lives in"],
  pages: ["Doporučené stránky", "Suggested pages"],
  feeds: ["Krátké zprávy", "Feeds"],
  photos: ["Nejnovější fotky", "Latest photos"],
  suggestions: ["Možná znáte", "You may know"],
  mutual: ["Společní přátelé: %{count}", "Mutual friends: %{count}"],
  poll: ["Anketa: kam na dovolenou?", "Poll: where to go on holiday?"],
  like: ["Líbí se mi", "Like"],
  reactions: [
    "Komentáře: %{comments} · sdílení: %{share}",
    "Comments: %{comments} · shares: %{share}",
  ],
});

export const notifications = bilingual("account.notifications", {
  commentOnArticle: ["Někdo okomentuje můj článek", "Someone comments on my article"],
  answerOnForm: ["Někdo odpoví na můj formulář", "Someone answers my form"],
  followMe: ["Někdo mě začne sledovat", "Someone follows me"],
  newAnnouncements: ["Novinky a oznámení", "News and announcements"],
  productUpdates: ["Změny v produktu", "Product updates"],
  blogDigest: ["Výběr z blogu", "Blog digest"],
});

export const networks = bilingual("account.networks", {
  twitter: ["Twitter", "Twitter"],
  facebook: ["Facebook", "Facebook"],
  google: ["Google", "Google"],
  linkedIn: ["LinkedIn", "LinkedIn"],
  instagram: ["Instagram", "Instagram"],
  quora: ["Quora", "Quora"],
  github: ["GitHub", "GitHub"],
});
