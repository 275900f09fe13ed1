import { Hono } from "hono";
import { nextId, withId } from "../server/listing";
import { contacts, profileUser, type Chat, type Contact, type Message } from "./data";

export type ChatContact = Contact & {
  chat?: { id: number; unseenMsgs: number; lastMessage?: Message };
};
export type ChatsAndContacts = {
  chatsContacts: ChatContact[];
  contacts: Contact[];
  profileUser: typeof profileUser;
};

export function chatCalls({ chats }: { chats: Chat[] }) {
  const chatWith = (contactId: unknown) => chats.find((chat) => chat.userId === Number(contactId));
  return new Hono()
    .basePath("/apps/chat")
    .get("/chats-and-contacts", (c) => {
      const chatsContacts = chats.map(({ id, userId, unseenMsgs, messages }) => ({
        ...withId(contacts, userId)!,
        chat: { id, unseenMsgs, lastMessage: messages.at(-1) },
      }));
      return c.json({ chatsContacts, contacts, profileUser } satisfies ChatsAndContacts);
    })
    .get("/users/profile-user", (c) => c.json(profileUser))
    .get("/get-chat", (c) => {
      const chat = chatWith(c.req.query("id"));
      if (chat) chat.unseenMsgs = 0;
      return c.json({ chat, contact: withId(contacts, c.req.query("id")) });
    })
    .post("/send-msg", async (c) => {
      const { message, contact } = (await c.req.json()).obj;
      const newMessageData = { message, time: new Date().toISOString(), senderId: profileUser.id };
      const existing = chatWith(contact.id);
      const chat: Chat = existing ?? {
        id: nextId(chats),
        userId: contact.id,
        unseenMsgs: 0,
        messages: [],
      };
      if (!existing) chats.push(chat);
      chat.messages.push(newMessageData);
      return c.json(
        { response: { newMessageData, id: contact.id, ...(!existing && { chat }) } },
        201,
      );
    });
}
