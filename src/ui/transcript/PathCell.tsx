import { Fragment } from "react";

/** A long path wraps between its keys. */
export const PathCell = ({ path }: { path: string }) => (
  <td>
    {path.split(/(?=[.[/])|(?<=_)/).map((part, position) => (
      <Fragment key={position}>
        <wbr />
        {part}
      </Fragment>
    ))}
  </td>
);
