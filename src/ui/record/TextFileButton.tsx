import { asUtf8 } from "../../formats/text.ts";
import { attempt } from "../../state/notices.ts";
import { FileButton } from "../parts/FileButton.tsx";

/** A button that opens one text file. What `onText` throws is shown as a notice. */
export function TextFileButton({ label, onText }: { label: string; onText: (text: string, name: string) => void }) {
  const read = (file: File) => attempt(file.name, async () => onText(await (await asUtf8(file)).text(), file.name));
  return <FileButton onFile={read}>{label}</FileButton>;
}
