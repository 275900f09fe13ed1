import { Box } from "@mui/material";
import DOMPurify from "dompurify";

// No pictures and no styles, since either could load from outside.
const TEXT_ONLY = {
  ALLOWED_TAGS: [
    "p",
    "br",
    "b",
    "strong",
    "i",
    "em",
    "a",
    "h3",
    "ul",
    "ol",
    "li",
    "blockquote",
    "code",
  ],
  ALLOWED_ATTR: ["href"],
};
const prose = {
  fontSize: 14.5,
  lineHeight: 1.65,
  overflowWrap: "anywhere",
  "& a": { color: "primary.main" },
  "& h3": { fontSize: 16 },
  "& blockquote": {
    mx: 0,
    pl: 2,
    borderLeft: 3,
    borderColor: "primary.main",
    color: "text.secondary",
  },
};

export function Html({ html }: { html: string }) {
  return (
    <Box sx={prose} dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(html, TEXT_ONLY) }} />
  );
}
