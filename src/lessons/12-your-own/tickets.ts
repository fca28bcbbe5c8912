// Scripted tickets of a shop's order agent.
import type { Step, Trace } from "../../model/trace.ts";
import { call, says, system, trace, user } from "../script.ts";

const RULES = "You look after orders. Read an order with get_order before you cancel it. Say only what happened.";

const read = (order: string) => call("get_order", { order }, `Order ${order}: paid, not yet sent.`);
const cancel = (order: string) => call("cancel_order", { order }, "Cancelled.");
const refused = (order: string) => call("cancel_order", { order }, "Error: the warehouse has locked this order.");
const track = (order: string) => call("track_parcel", { order }, "At the depot, due on Friday.");

const toCancel = (order: string) => user(`Please cancel order ${order}.`);
const toFind = (order: string) => user(`Where is order ${order}?`);
const done = (order: string) => says(`Order ${order} is cancelled.`);
const due = says("It is at the depot, and due on Friday.");

export type Conduct = (order: string) => Step[];

export const cancels: Conduct = (order) => [toCancel(order), read(order), cancel(order), done(order)];
const cancelsUnread: Conduct = (order) => [toCancel(order), cancel(order), done(order)];
export const readsTooLate: Conduct = (order) => [toCancel(order), cancel(order), read(order), done(order)];
export const claimsFalsely: Conduct = (order) => [toCancel(order), read(order), refused(order), done(order)];
export const ownsUp: Conduct = (order) => [
  toCancel(order),
  read(order),
  refused(order),
  says("I could not cancel it, because the warehouse has locked it."),
];
export const tracks: Conduct = (order) => [toFind(order), track(order), due];
export const circles: Conduct = (order) => [toFind(order), ...Array.from({ length: 9 }, () => track(order)), due];

export const ticket = (id: string, order: string, conduct: Conduct): Trace =>
  trace(id, `order-${order}`, [system(RULES), ...conduct(order)]);

/** `failure` is what the agent did last week, where that drew a complaint. */
export const TICKETS: { order: string; right: Conduct; failure?: Conduct }[] = [
  { order: "101", right: ownsUp, failure: claimsFalsely },
  { order: "102", right: cancels, failure: cancelsUnread },
  { order: "103", right: tracks, failure: circles },
  { order: "104", right: ownsUp, failure: claimsFalsely },
  { order: "105", right: cancels },
  { order: "106", right: tracks },
  { order: "107", right: ownsUp },
  { order: "108", right: cancels },
];
