import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { onKeyDown } from "./panels/transport/keys";
import { App } from "./shell/App";
import { language } from "./state/inputs";
import { followInputs } from "./state/pipeline";
import { startEngine } from "./worker/client";

startEngine();
followInputs();
effect(() => {
  document.documentElement.lang = language.value;
});
addEventListener("keydown", onKeyDown);
render(<App />, document.getElementById("app") as HTMLElement);
