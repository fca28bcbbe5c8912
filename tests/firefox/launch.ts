// The installed Firefox, driven over WebDriver BiDi. Playwright drives only a patched build of its own: its channel for
// a stock one sends commands that the ESR lacks.
import { launch } from "puppeteer-core";
import { findFirefox } from "../../scripts/browser.js";

/** Added to Puppeteer's own, which already turn off updates, health reports and Safe Browsing. */
const NO_BACKGROUND_NETWORKING = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  // For any service not named above. The tests' own servers are at 127.0.0.1, which needs no look-up.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

export const launchFirefox = (profile: string, downloads: string) =>
  launch({
    browser: "firefox",
    executablePath: findFirefox(),
    userDataDir: profile,
    defaultViewport: { width: 1440, height: 900 },
    // Without this, a released Firefox ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      ...NO_BACKGROUND_NETWORKING,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
