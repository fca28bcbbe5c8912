import { expect, test } from "vitest";
import { planFile } from "../plan.ts";
import { readAll } from "../read.ts";
import { isPlainChat } from "./plain-chat.ts";

async function turns(text: string) {
  const { traces, formats } = await readAll(new Blob([text]));
  expect([formats, traces[0]?.lacks]).toEqual([["Plain-text chat"], ["calls"]]);
  return traces[0]?.steps.map((step) => (step.kind === "message" ? `${step.role}|${step.text}` : step.kind));
}

test.each([
  ["User: ", "Assistant: "],
  ["HUMAN:", "ai:\n"],
  ["**Customer:** ", "**Agent**: "],
  ["## User\n\n", "### Assistant:\n"],
  ["**You**\n", "ChatGPT said:\n"],
  ["[user] ", "[assistant]: "],
  ["[10:02] Customer: ", "[10:03:15] Agent: "],
])("turns that open with %j and %j are read", async (user, assistant) => {
  const text = `${user}Hi, there\n${assistant}Two things:\n\nNote: one, two\n`;
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, `\`\`\`text\n${text}\`\`\``]) {
    expect(await turns(saved)).toEqual(["user|Hi, there", "assistant|Two things:\n\nNote: one, two"]);
  }
});

test("a title is kept, and a label within a block of code opens no turn", async () => {
  expect(await turns('# Monday\nSystem: Be brief\nUser: Fix\n```\nAI: x\n{"a": 1}\n{"a": 2}\n```\nAI: Done')).toEqual([
    "raw",
    "system|Be brief",
    'user|Fix\n```\nAI: x\n{"a": 1}\n{"a": 2}\n```',
    "assistant|Done",
  ]);
});

test("a fence that is never closed hides no turn", async () => {
  expect(await turns("User: Fix\n```\nx\nAI: Done")).toEqual(["user|Fix\n```\nx", "assistant|Done"]);
});

test.each([
  "user,assistant\nHi,Hello\n",
  'id,chat\n1,"\nUser: Hi\nAssistant: Hello"',
  "name: demo\nuser: root\nagent: support\n",
  "user: root\nport: 80\nmodel: large\n",
  "turns:\n  - user: Hi\n    assistant: Hello\n",
  "Sam: hi\t1\nMaya: hello\t0\nSam: bye\t1",
  "Sam: hi,1\nBot: hello,0\nSam: bye,1",
])("%j is no chat", (text) => {
  expect(isPlainChat(text)).toBe(false);
});

test.each([
  "Agent (Maya): ",
  "agent (maya):",
  "Maya (Agent): ",
  "Maya Lee (Customer Support): ",
  "Maya [Support Agent]: ",
  "Maya - Agent: ",
  "You (Agent): ",
  "Agent Maya: ",
  "Agent 2: ",
  "Support: ",
  "Support Bot: ",
  "AI Assistant: ",
  "Human agent: ",
  "Acme Bot: ",
  "AcmeBot: ",
  "🤖 Bot: ",
  "**Agent (Maya):** ",
  "**Agent** (Maya): ",
  "### Agent (Maya)\n",
  "Agent [10:02]: ",
  "Agent (10:02 AM): ",
  "[10:02] Agent (Maya): ",
  "(10:02:11 AM) Agent: ",
  "1/2/26, 10:02 - Agent: ",
  "[1/2/26, 10:02:11\u202fAM] Agent: ",
  "Maya (Agent) 10:02 AM\n",
  "Agent 10:02\n",
  "Agent — Today at 10:02 AM\n",
  "Support Bot  Jan 2, 2026, 10:02 AM\n",
])("%j opens a turn of the assistant", async (label) => {
  const text = `Customer: I want a refund\nAgent: Let me check\nCustomer: ok\n${label}Refunded\nCustomer: thanks`;
  expect((await turns(text))?.slice(2)).toEqual(["user|ok", "assistant|Refunded", "user|thanks"]);
});

test.each([
  "Sam (Customer): ",
  "Customer [10:02]: ",
  "Sam (Customer) 10:02 AM\n",
  "Visitor: ",
  "Customer Sam: ",
  "Sam: ",
  "sam: ",
  "Sam 10:02 AM\n",
])("%j opens a turn of the user", async (label) => {
  expect(
    await turns(`${label}I want a refund\nSupport Bot: Sorry, refunded.\n${label}Thanks\nSupport Bot: Bye, Sam`),
  ).toEqual(["user|I want a refund", "assistant|Sorry, refunded.", "user|Thanks", "assistant|Bye, Sam"]);
});

test.each([
  "Note to customer: wait",
  "User ID: 42",
  "Agent name: Maya",
  "Agent Name: Maya",
  "System error: none",
  "Customer Email: a@example.com",
  "Customer Tier: Gold",
  "User Agent: Mozilla",
  "Operating System: Linux",
  "Assigned Agent: Maya",
  "Dear Customer: hello",
  "Thank you: it helped",
  "Price (customer): $5",
  "User (optional): a name",
  "Model (2019): Civic",
  "Client: Acme",
  "Booking Agent: Acme",
  "Support: 555 0100",
  "Agent (Maya)",
  "Agent arrives at 10:30",
  "[10:02] Worker: stopped",
])("%j stays within a message", async (line) => {
  expect(await turns(`User: Look here\n${line}\nAI: I see it\n${line}`)).toEqual([
    `user|Look here\n${line}`,
    `assistant|I see it\n${line}`,
  ]);
});

test("a name keeps the side that a label gave it", async () => {
  const text = "Sam (Customer): Hi\nAgent (Maya): Hello\nSam: Refund?\nMaya: Done";
  expect(await turns(text)).toEqual(["user|Hi", "assistant|Hello", "user|Refund?", "assistant|Done"]);
});

test("the one who answers a customer is the assistant", async () => {
  expect(await turns("Customer: Hi\nMaya: Hello\nCustomer: Bye")).toEqual(["user|Hi", "assistant|Hello", "user|Bye"]);
});

test.each([
  ["Sam: A refund\nMaya: Sorry, refunded.\nSam: Thanks\nMaya: Bye", '"Sam" and "Maya" are'],
  ["Sam: A refund\nMaya: Refunded", '"Sam" and "Maya" are'],
  ["Sam: Hi\nBot: Hello, Sam\nTom: Hi\nBot: Hello, Tom", '"Sam" and "Tom" are'],
  ["[10:01] Customer: Hi\n[10:02] Bot: Wait\n[10:03] Maya: Refunded", '"Maya" is'],
])("the sides of %j are not guessed", async (text, who) => {
  await expect(planFile(new Blob([text]))).rejects.toMatchObject({
    message: `The chat does not say which side ${who} on. Start each turn with "User:" or "Assistant:".`,
  });
});

test.each([
  "text,label\nSam: hi,1\nBot: hello,0\nSam: bye,1",
  "text, label\nSam: hi, 1\nMaya: hello, 0\nSam: bye, 1",
  "text|label\nSam: hi|1\nBot: hello|0\nSam: bye|1",
  'id,chat\n1,"Sam: hi\nBot: hello\nSam: bye\nBot: bye"',
])("%j is still a table", async (text) => {
  expect(await planFile(new Blob([text]))).toEqual({ kind: "table" });
});

test("a system prompt keeps the lines of a form", async () => {
  const prompt = "Be brief\nClient: Acme\nCustomer Tier: Gold\nSupport: 555 0100";
  expect(await turns(`System: ${prompt}\nUser: Hi\nAI: Hello`)).toEqual([
    `system|${prompt}`,
    "user|Hi",
    "assistant|Hello",
  ]);
});

test.each([
  ["Chat 1\r", "\r\rChat 2\r"],
  ["Chat 1\n", "\n\n---\n\nChat 2\n"],
  ["Support log\r\n\r\n## Conversation #1: refund\r\n\r\n", "\r\n## CONVERSATION #2\r\n\r\n"],
])("chats under headings such as %j are a trace each", async (first, second) => {
  const { traces } = await readAll(new Blob([`${first}User: hi\nBot: hello${second}User: refund\nBot: no`]));
  expect(traces.map(({ answer }) => answer)).toEqual(["hello", "no"]);
});

test("a numbered line within a message, or a rule between turns, starts no chat", async () => {
  const text = "Test 1\nUser: plan?\nBot: Run\nTest 2 first\nand stop.\n\n---\n\nUser: ok\nBot: bye";
  expect((await readAll(new Blob([text]))).traces.map(({ turns }) => turns)).toEqual([2]);
});
