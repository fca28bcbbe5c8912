import "./head-start.ts";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "./parts/theme.css";
import "./parts/controls.css";
import "./parts/surfaces.css";
import "./parts/screen.css";
import { App } from "./shell/App.tsx";
import { UnlessHalted } from "./shell/UnlessHalted.tsx";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <UnlessHalted>
      <App />
    </UnlessHalted>
  </StrictMode>,
);
