import { ChevronDown, FileDown } from "lucide-react";
import { attempt } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { Menu, MenuItem } from "../parts/Menu.tsx";
import { canReport, REPORT_FORMATS, saveReport } from "./save-report.ts";

/** Reports on the runs in view: on Compare, the two that are compared. */
export function ReportMenu() {
  const ready = useResults(canReport);
  return (
    <Menu
      trigger={
        <button className="button" disabled={!ready} title={ready ? undefined : "A report needs every verdict"}>
          <FileDown /> Report <ChevronDown />
        </button>
      }
    >
      {REPORT_FORMATS.map((format) => (
        <MenuItem
          key={format.ending}
          hint={format.hint}
          onSelect={() => attempt("Could not write the report", () => saveReport(format))}
        >
          {format.label}
        </MenuItem>
      ))}
    </Menu>
  );
}
