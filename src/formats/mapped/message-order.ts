// The order of a conversation's rows, as exports often put the newest first.
import { numberOf, secondsOf } from "../readers/values.ts";
import { plainName } from "./names.ts";

const TURNS = "turn turnindex turnnumber messageindex seq".split(" ");
const TIMES = "timestamp createdat sentat time datetime date created".split(" ");
export const ORDER_COLUMNS = [...TURNS, ...TIMES];

/** A small number may be a duration, and a clock with no day may pass midnight. */
const SURE_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d|^\d{10}[\d.]*$/;
const TYPED_TIME = /^(\d{1,4})[./-](\d\d?)[./-](\d{1,4}),? +(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? *(?:([ap])\.?m\.?)?$/i;
const NAMED_MONTH = /^(?=.*\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))(?=.*\d{4}).*\d:\d\d/i;

type Reading = (cell: string) => number | undefined;

const timeReading =
  (dayFirst: boolean): Reading =>
  (cell) => {
    if (SURE_TIME.test(cell)) return secondsOf(cell);
    if (NAMED_MONTH.test(cell)) return numberOf(Date.parse(cell) / 1000);
    const [, a = "", b, c, hour, minute, second = 0, half] = TYPED_TIME.exec(cell.replace(/\s/g, " ")) ?? [];
    const [year = NaN, month = NaN, day] = (a.length === 4 ? [a, b, c] : dayFirst ? [c, b, a] : [c, a, b]).map(Number);
    if (!(month <= 12)) return undefined;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return Date.UTC(year, month - 1, day, hours, Number(minute)) / 1000 + Number(second);
  };

/**
 * Gives the function that puts one conversation's rows in order, by the first of the columns that gives each a number
 * or a time. That gives undefined where the order depends on whether the day or the month comes first.
 */
export function orderer<Row>(conversations: Row[][], columns: string[], cellOf: (row: Row, column: string) => string) {
  const allRows = conversations.flat();
  const waysToOrder = columns.map((column) => {
    const readings = TURNS.includes(plainName(column)) ? [numberOf] : [timeReading(false), timeReading(true)];
    const ways = readings.map((read: Reading) => {
      const places = new Map(allRows.map((row) => [row, read(cellOf(row, column))]));
      const placeOf = (row: Row | undefined) => (row && places.get(row)) ?? NaN;
      const rises = (rows: Row[]) => Math.sign(placeOf(rows.at(-1)) - placeOf(rows[0])) || 0;
      const trend = conversations.filter((rows) => rises(rows) < 0).length * 2 >= conversations.length ? -1 : 1;
      return {
        readable: [...places.values()].filter((place) => place !== undefined).length,
        fits: (rows: Row[]) => rows.every((row) => !Number.isNaN(placeOf(row))),
        // Rows of the same moment keep the direction of their conversation, or else of most in the table.
        sort: (rows: Row[]) =>
          ((rises(rows) || trend) < 0 ? rows.toReversed() : rows).toSorted((a, b) => placeOf(a) - placeOf(b)),
      };
    });
    // A 13th anywhere in the table settles which number is the day.
    return ways.filter(({ readable }) => ways.every((other) => readable >= other.readable));
  });

  return (rows: Row[]): Row[] | undefined => {
    for (const ways of waysToOrder) {
      const [one, other] = ways.filter(({ fits }) => fits(rows)).map(({ sort }) => sort(rows));
      if (one) return !other || other.every((row, at) => row === one[at]) ? one : undefined;
    }
    return rows;
  };
}
