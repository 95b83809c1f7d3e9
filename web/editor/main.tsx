// The editor's page. The server parses, checks and edits the game; this only shows it.
import "./styles/base.css";
import "./styles/forms.css";
import "./styles/views.css";
import "./styles/keys.css";
import "./styles/blocks.css";
import "./styles/panes.css";
import "./styles/playing.css";
import "./styles/unsaved.css";
import { render } from "preact";
import { App, onShortcut } from "./app";
import { view } from "./game/route";
import { keepSelection } from "./game/selection";
import { membersOf } from "./game/spot";
import { complain, connect, isConnected, reasonFor } from "./game/store";
import { unsavedCount } from "./game/turns";
import { poll, recover, typings } from "./game/typing";
import { isFragile, shareAddress } from "./game/vault";
import { guardInput } from "./ui/input";
import { loadAtlas } from "./ui/sprites";

async function start(): Promise<void> {
  try {
    await connect();
  } catch (error) {
    document.body.textContent = `${reasonFor(error)}.`;
    return;
  }
  if (membersOf("Location Dictionary").length === 0 && membersOf("Levels").length > 0)
    view.value = "Levels";
  keepSelection();
  await recover();
  render(<App />, document.body);
  guardInput();
  addEventListener("keydown", onShortcut);
  addEventListener("beforeunload", (event) => {
    // Without its server, the page can't be loaded again.
    const isAtRisk = typings.value.length > 0 && (isFragile.value || !isConnected.value);
    if (isAtRisk || unsavedCount.value > 0) event.preventDefault();
  });
  shareAddress();
  poll();
  await loadAtlas().catch(complain);
}

start();
