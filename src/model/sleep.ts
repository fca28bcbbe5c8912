/** With no delay, it ends the current task, so that input and drawing get their turn. */
export const sleep = (ms = 0) => new Promise<void>((resume) => setTimeout(resume, ms));
