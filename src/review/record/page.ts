import { heading, paragraph, quoted, section } from "../../formats/reports/blocks.ts";
import { htmlPage } from "../../formats/reports/html.ts";
import { plural } from "../../model/words.ts";
import { accountOf } from "./account.ts";
import { lastHash, NOT_PROVED, type Checked } from "./verify.ts";

export const ACCOUNT_TITLE = "How was this checked?";

/** The account as one page for a client. */
export const accountPage = (checked: Checked) =>
  htmlPage(ACCOUNT_TITLE, [
    heading(1, ACCOUNT_TITLE),
    ...accountOf(checked.entries).flatMap(({ title, lines }) => section(title, lines.flatMap(paragraph))),
    ...section("The record", [
      ...paragraph([
        `This page was worked out from a record of ${plural(checked.hashes.length, "entry", "entries")}, which “tracegrade verify” can check. Its last hash is `,
        quoted(lastHash(checked)),
      ]),
      ...paragraph(NOT_PROVED),
    ]),
  ]);
