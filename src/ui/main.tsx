import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { start } from "../state/start.ts";
import "./parts/theme.css";
import "./parts/controls.css";
import "./parts/surfaces.css";
import "./parts/screen.css";
import { App } from "./shell/App.tsx";
import { UnlessHalted } from "./shell/UnlessHalted.tsx";

start();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <UnlessHalted>
      <App />
    </UnlessHalted>
  </StrictMode>,
);
