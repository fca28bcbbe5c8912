// Times things inside the page, so that the driver's own delays stay off the clock.

/** Runs in every page before the app does. */
function install() {
  if (window !== top) return;
  const status = (text) =>
    [...document.querySelectorAll('[role="status"]')].some((region) => region.textContent.trim() === text);
  const grid = () => document.querySelector('[role="grid"]');
  const signs = {
    status,
    element: (selector) => document.querySelector(selector),
    firstRowOtherThan: (text) => ![text, undefined].includes(grid()?.querySelector('[role="rowheader"]')?.textContent),
    rows: (count) => grid()?.ariaRowCount === String(count + 1),
    texts: (wanted) =>
      Object.entries(wanted).every(([selector, text]) => document.querySelector(selector)?.textContent.includes(text)),
  };
  // The app saves a file by clicking a link that is not in the document, where nothing could see it.
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) document.documentElement.dataset.download = this.download;
    HTMLElement.prototype.click.call(this);
  };
  const afterPaint = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));

  const appearance = (wanted) =>
    new Promise((seen) => {
      const look = () => {
        if (!Object.entries(wanted).every(([sign, value]) => signs[sign](value))) return;
        observer.disconnect();
        seen();
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });

  /** The time at which each stage is on screen. A stage is looked for only once the one before has been seen. */
  async function watch(stages) {
    const times = [];
    for (const wanted of stages) {
      await appearance(wanted);
      times.push(afterPaint());
    }
    return Promise.all(times);
  }

  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask", buffered: true });

  window.stopwatch = {
    fromLoad(stages) {
      this.times = watch(stages);
    },
    fromEvent(type, stages) {
      this.times = new Promise((done) => {
        const start = async ({ timeStamp }) => done((await watch(stages)).map((time) => time - timeStamp));
        addEventListener(type, start, { capture: true, once: true });
      });
    },
    longestTask: () => Math.max(0, ...tasks.splice(0).map((task) => task.duration)),
  };
}

const PATIENCE_MS = 300_000;

async function timesOf(page, stages, patienceMs = PATIENCE_MS) {
  const late = new Promise((resolve) => setTimeout(resolve, patienceMs).unref());
  const times = await Promise.race([page.evaluate(() => window.stopwatch.times), late]);
  if (times) return times;
  const shown = await page.getByRole("status").allTextContents();
  throw new Error(`The page never showed ${JSON.stringify(stages)}. It shows ${JSON.stringify(shown)}.`);
}

/** Opens a tab, with the milliseconds from the start of its navigation to each stage. */
export async function timeLoad(context, url, stages, patienceMs) {
  const page = await context.newPage();
  await page.addInitScript(`(${install.toString()})(); window.stopwatch?.fromLoad(${JSON.stringify(stages)});`);
  await page.goto(url);
  return { page, times: await timesOf(page, stages, patienceMs) };
}

/** The milliseconds from the first `event` that `act` causes to each stage. */
export async function timeAction(page, event, act, stages, patienceMs) {
  await page.evaluate(([type, wanted]) => window.stopwatch.fromEvent(type, wanted), [event, stages]);
  await act();
  return timesOf(page, stages, patienceMs);
}

/** Since the last call. The browser reports only tasks of over 50 ms, so shorter ones read as 0. */
export const longestTask = (page) => page.evaluate(() => window.stopwatch.longestTask());
