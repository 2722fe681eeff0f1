import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { keepOffline } from "./offline/updates";
import { isEmbed, scrolledIntoView } from "./sharing/embed";
import { openFirstWork } from "./sharing/receiving";
import { App } from "./shell/App";
import { language } from "./state/inputs";
import { followWork } from "./state/pipeline";
import "./state/undoKeys";
import { keepWork } from "./storage/keeping";
import { listWork } from "./storage/list";
import { headStart, startEngine } from "./worker/client";

void scrolledIntoView().then(startEngine);
effect(() => {
  document.documentElement.lang = language.value;
});
void Promise.all([openFirstWork(), headStart()]).then(() => {
  keepWork();
  void listWork();
  void followWork();
  render(<App />, document.getElementById("app") as HTMLElement);
  if (!isEmbed) keepOffline();
});
