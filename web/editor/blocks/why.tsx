// The answer to "Why didn't it run?".
import { useState } from "preact/hooks";
import { useAnswer } from "../game/answers";
import type { Row } from "../game/api";
import type { BlockAt } from "../game/route";
import { sentence } from "../game/store";
import { lastTraces, snapshot } from "../panes/playing";
import { kindOf } from "./structure";

export function Why({ file, at, row }: { file: string; at: BlockAt; row: Row }) {
  const trace = lastTraces.value.get(`${file}:${at.row}`);
  const [save] = useState(() => JSON.stringify(snapshot() ?? null));
  const { reply, refusal } = useAnswer<{ obstacles: (string | null)[] }>("why", {
    file,
    line: row.blocks[0]?.line,
    save,
  });
  const isClear = reply?.obstacles.includes(null);
  const hasCondition = row.blocks.some((block) => kindOf(block)?.colour === "blue");
  return (
    <div class="why" role="status">
      {refusal && <p>{sentence(refusal)}</p>}
      {reply?.obstacles.length === 0 && <p>This row isn't a trigger of the game.</p>}
      {!isClear &&
        [...new Set(reply?.obstacles)].map((obstacle) => <p key={obstacle}>{obstacle}</p>)}
      {isClear && hasCondition && (
        <p>Nothing is in its way now. It runs as soon as one of its blue blocks happens.</p>
      )}
      {isClear && !hasCondition && (
        <p>It has no blue block, so it runs only when something calls it by name.</p>
      )}
      {reply && (
        <p class="hint">
          {trace ? `Last time: ${trace}.` : "Nothing has set it off in this play."}
        </p>
      )}
    </div>
  );
}
