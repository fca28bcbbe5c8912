import { useWorkspace } from "../../state/workspace.ts";
import { Loading } from "../parts/Empty.tsx";
import { SuiteFrame } from "../suite/SuiteFrame.tsx";
import { LessonGuide } from "./LessonGuide.tsx";

/** The guide, beside whichever screen of the lesson's suite is open. */
export function LessonFrame() {
  const open = useWorkspace(({ phase }) => phase === "open");
  if (!open) return <Loading />;
  return (
    <div className="lesson-frame">
      <LessonGuide />
      <div className="lesson-work">
        <SuiteFrame />
      </div>
    </div>
  );
}
