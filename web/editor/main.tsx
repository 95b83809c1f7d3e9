// The editor's page. The server parses, checks and edits the game; this only shows it.
import "./styles/base.css";
import "./styles/forms.css";
import "./styles/views.css";
import "./styles/blocks.css";
import "./styles/panes.css";
import "./styles/playing.css";
import { render } from "preact";
import { App, onShortcut } from "./app";
import { view } from "./game/route";
import { membersOf } from "./game/spot";
import { connect, typists } from "./game/store";
import { unsavedCount } from "./game/turns";
import { loadAtlas } from "./ui/sprites";

async function start(): Promise<void> {
  await connect();
  if (membersOf("Location Dictionary").length === 0 && membersOf("Levels").length > 0)
    view.value = "Levels";
  render(<App />, document.body);
  addEventListener("keydown", onShortcut);
  addEventListener("beforeunload", (event) => {
    if (typists.value.size > 0 || unsavedCount.value > 0) event.preventDefault();
  });
  await loadAtlas();
}

start();
