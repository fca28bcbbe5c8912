import { describe, expect, test } from "vitest";
import { readAll } from "../read.ts";

const read = (text: string, mappings = []) => readAll(new Blob([text]), undefined, mappings);

describe("a table in another layout", () => {
  const rows = [
    { question: "a | b?", response: '"b" it is', expected: "b" },
    { question: "c?", response: "d", expected: "e" },
  ];
  const names = Object.keys(rows[0]);
  const byColumn = (cells) => JSON.stringify(Object.fromEntries(names.map((n) => [n, cells(rows.map((r) => r[n]))])));
  const markdown = '| question | response | expected |\n|---|:-:|--:|\n| a \\| b? | "b" it is | b |\n| c? | d | e |\n';

  test.each([
    ["Markdown", markdown],
    ["Markdown amid prose", `# Results\r\n\r\n${markdown.replaceAll("\n", "\r\n")}\r\nThat is all.`],
    ["Markdown with no outer bars", markdown.replace(/^\| ?| ?\|$/gm, "")],
    ["lists by column", byColumn((cells) => cells)],
    ["pandas' columns", byColumn((cells) => ({ ...cells }))],
    ["pandas' index", JSON.stringify(Object.fromEntries(rows.entries()))],
    ["pandas' split", JSON.stringify({ columns: names, index: [0, 1], data: rows.map(Object.values) }, null, 1)],
  ])("%s gives the traces of its rows", async (_, text) => {
    const { traces } = await read(JSON.stringify(rows));
    expect(traces.map(({ answer }) => answer)).toEqual(['"b" it is', "d"]);
    expect(await read(text)).toMatchObject({ traces, skipped: [] });
  });

  test("a Markdown table within a cell stays there", async () => {
    const { traces } = await read('question,response\nList them,"| a | b |\n|---|---|\n| 1 | 2 |"');
    expect(traces.map(({ answer }) => answer)).toEqual(["| a | b |\n|---|---|\n| 1 | 2 |"]);
  });
});

describe("a message in each row", () => {
  const said = ({ traces }) => traces.map(({ task, steps }) => [task, ...steps.map((s) => `${s.role}: ${s.text}`)]);
  const chats = [
    ["1", "user: hi", "assistant: hello"],
    ["2", "user: bye", "assistant: ciao"],
  ];

  test.each([
    ["in order", "conversation_id,role,content\n1,user,hi\n1,assistant,hello\n2,user,bye\n2,assistant,ciao"],
    ["interleaved", "Chat ID;Speaker;Message\n1;Customer;hi\n2;Customer;bye\n1;Bot;hello\n2;Agent;ciao"],
    ["with durations", "chat,role,text,time\n1,user,hi,9\n1,bot,hello,2\n2,user,bye,4\n2,bot,ciao,1"],
    ["numbered", "chat,turn,role,text\n1,10,bot,hello\n1,9,user,hi\n2,0,user,bye\n2,1,bot,ciao"],
    ["with merged cells", "session,from,text\n1,user,hi\n,bot,hello\n2,user,bye\n,bot,ciao"],
    [
      "newest first",
      "id,role,text,time\n1,ai,hello,2026-01-01 10:01\n1,human,hi,2026-01-01 10:00\n2,ai,ciao,2026-01-02 09:05\n2,human,bye,2026-01-02 09:00",
    ],
  ])("%s makes a trace of each conversation", async (_, text) => {
    const result = await read(text);
    expect(said(result)).toEqual(chats);
    expect(result.traces[0].lacks).toEqual(["calls"]);
  });

  const newestFirst = (...times) =>
    `chat,role,text,created_at\n${["1,ai,hello", "1,human,hi", "2,ai,ciao", "2,human,bye"].map((row, at) => `${row},"${times[at]}"`).join("\n")}`;

  test.each([
    ["12/1/2026 1:03 PM", "12/1/2026 12:59 PM", "12/2/2026 12:01 AM", "12/1/2026 11:59 PM"],
    ["01.02.26 00:01", "31.01.26 23:59", "01.02.26 10:00:09", "01.02.26 9:59:59"],
    ["2/1/2026 9:00", "1/2/2026 9:00", "1/13/2026 9:01", "1/13/2026 9:00"],
    ["2026/2/1 9:00", "2026/1/2 9:00", "2026/1/3 10:00", "2026/1/3 9:00"],
    ["Jan 1, 2027 9:00 AM", "Dec 31, 2026 9:00 PM", "2 Jan 2027 10:00", "2 Jan 2027 9:00"],
    ["2026-01-01 10:01", "2026-01-01 10:00", "2026-01-02 09:00", "2026-01-02 09:00"],
  ])("times such as %s and %s put the messages in order", async (...times) => {
    expect(said(await read(newestFirst(...times)))).toEqual(chats);
  });

  test("one conversation that runs backwards does not turn round those that have one time", async () => {
    const tied = chats.flatMap(([id, ...lines]) => lines.map((line) => `${id},${line.replace(": ", ",")},1700000000`));
    const result = await read(["chat,role,text,time", ...tied, "3,bot,b,1700000009", "3,user,a,1700000001"].join("\n"));
    expect(said(result)).toEqual([...chats, ["3", "user: a", "assistant: b"]]);
  });

  test("dates that could give either order skip that conversation alone", async () => {
    const result = await read(newestFirst("3/3/2026 9:01", "3/3/2026 9:00", "2/1/2026 9:00", "1/2/2026 9:00"));
    expect(said(result)).toEqual([chats[0]]);
    expect(result.skipped).toEqual([{ line: 4, cause: expect.stringContaining("the day or the month") }]);
  });

  test("a column is kept where each conversation has one value", async () => {
    const { traces } = await read("chat,role,text,score,words\n1,user,hi there,,2\n1,bot,hello,5,1");
    expect(traces).toMatchObject([{ scores: { score: 5 } }]);
    expect(traces[0].metadata).toBeUndefined();
  });

  test("scores that differ within a conversation are listed, and make no score of it", async () => {
    const rows = ["1,user,hi,", "1,bot,hello,5", "1,bot,bye,2", "2,user,yo,", "2,bot,hey,4", "3,user,a,", "3,bot,b,3"];
    const { traces } = await read(`chat,role,text,Rating\n${rows.join("\n")}`);
    expect(traces.map(({ scores, metadata }) => [scores.Rating, metadata?.Rating])).toEqual([
      [undefined, "5; 2"],
      [4, undefined],
      [3, undefined],
    ]);
  });

  test("a speaker of no known side skips that conversation alone", async () => {
    const result = await read("chat,role,text\n1,user,hi\n1,bot,hello\n2,user,bye\n2,Maya,ciao");
    expect(said(result)).toEqual([chats[0]]);
    expect(result.skipped).toEqual([{ line: 5, cause: expect.stringContaining("Maya") }]);
  });

  test("a kept mapping of the rows themselves comes first", async () => {
    const mapping = { columns: ["role", "text"], fields: [{ path: ["text"], use: "answer" }] };
    expect((await read("role,text\nuser,hi\nbot,hello", [mapping])).traces).toHaveLength(2);
  });
});

describe("columns about a trial", () => {
  test("prompt versions set runs apart, beside the model", async () => {
    const rows = ["a,m,v1,1", "b,m,v1,2", "a,m,v2,3", "b,m,v2,4"];
    const { traces } = await read(["question,model,Prompt version,answer", ...rows].join("\n"));
    expect(traces.map(({ model, variant }) => `${model} ${variant}`)).toEqual(["m v1", "m v1", "m v2", "m v2"]);
  });

  test("a variant of its own in each row is no version", async () => {
    const { traces } = await read("question,variant,answer\na,red,1\nb,green,2\nc,blue,3");
    expect(traces.map(({ variant }) => variant)).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    ["latency_s,cost_usd", "1.5,0.02", { seconds: 1.5, usd: 0.02 }],
    ["Duration (ms),Cost ($)", "1500,$0.02", { seconds: 1.5, usd: 0.02 }],
    ["seconds,usd", '"1,5",n/a', { seconds: 1.5 }],
    ["latency,cost", "1500,2", {}],
  ])("%s give a time and a cost only where the unit is named", async (names, cells, facts) => {
    const [{ seconds, usd, metadata }] = (await read(`question,answer,${names}\na,b,${cells}`)).traces;
    expect({ seconds, usd }).toEqual(facts);
    expect(Object.keys(metadata)).toEqual(names.split(","));
  });

  test("ticks and crosses are scores", async () => {
    const { traces } = await read("question,answer,Pass?\na,b,✅\nc,d,❌\ne,f,✔️\ng,h,✗");
    expect(traces.map(({ scores }) => scores["Pass?"])).toEqual([1, 0, 1, 0]);
  });
});
