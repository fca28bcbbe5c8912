import { X } from "lucide-react";
import { pathName, USES } from "../../model/mapping.ts";
import { clip, plural } from "../../model/words.ts";
import { dismissRead, useMapped, type MappedRead } from "../../state/import-mapped.ts";
import { useRoute } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { Banner } from "../shell/Banner.tsx";
import "./import.css";
import { MappingDialog } from "./MappingDialog.tsx";
import { USE_NAMES } from "./use-names.ts";

const BANNERS = 2;

/** Says how tables and other JSON were read, and asks where that could not be guessed. */
export function Mappings() {
  const { question, reads } = useMapped();
  const runs = useWorkspace((state) => state.runs);
  const grading = useRoute(({ route }) => route.screen === "grade");
  const current = reads.filter(({ runIds }) => grading && runs.some(({ row }) => runIds.includes(row.id)));
  return (
    <>
      {current.slice(0, BANNERS).map((read) => (
        <ReadBanner key={read.runIds[0]} read={read} />
      ))}
      {question && <MappingDialog key={question.files[0]?.file.name} question={question} />}
    </>
  );
}

function ReadBanner({ read }: { read: MappedRead }) {
  const { files, mapping, origin, sheets } = read;
  const noun = mapping.columns ? "columns" : "fields";
  const name = files.length > 1 ? plural(files.length, "file") : files[0]?.file.name;
  const sheet = sheets > 1 && `, sheet “${mapping.sheet}” of ${sheets}`;
  const uses = USES.flatMap((use) => {
    const names = mapping.fields.filter((field) => field.use === use).map(({ path }) => clip(pathName(path), 40));
    const listed = use === "messages" && mapping.messageRows ? "one in each row" : names.join(", ");
    return listed ? [`${USE_NAMES[use]}: ${listed.length > 60 ? `${names.length} ${noun}` : listed}`] : [];
  });
  return (
    <Banner
      actions={
        <>
          <button className="button" onClick={() => useMapped.setState({ question: read })}>
            Change {noun}
          </button>
          <IconButton icon={X} label={`Keep these ${noun}`} onClick={() => dismissRead(read)} />
        </>
      }
    >
      <p className="mapped-uses">
        <strong>
          {origin === "guess" ? `Guessed the ${noun} of` : "Used the suite's mapping for"} {name}
          {sheet}.
        </strong>{" "}
        {uses.join(" · ")}
      </p>
    </Banner>
  );
}
