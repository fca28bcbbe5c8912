// The browser frees a lock when its tab or worker ends, however it ends. Pages served over plain HTTP from another
// machine have no locks, and a browser that refuses storage refuses them too.
export const locks = navigator.locks as LockManager | undefined;

/** Resolves to the function that frees the lock, or to nothing where locks cannot be had. */
export const holdLock = (name: string) =>
  new Promise<(() => void) | undefined>((held) => {
    const holding = locks?.request(name, () => new Promise<void>((free) => held(free)));
    if (holding) holding.catch(() => held(undefined));
    else held(undefined);
  });

export const lockFreed = async (name: string) => locks?.request(name, () => {}).catch(() => {});
