// What a filter picks, in words and on the level, while it is being typed.
import { useAnswer } from "../game/answers";
import { sentence } from "../game/store";
import { LevelPicture } from "../level/canvas";
import type { Drawn, Point } from "../level/drawing";

interface Picks {
  fault?: string;
  words?: string;
  dependsOnPlay?: boolean;
  matches?: (Point & { name: string })[];
}

const MOST_NAMED = 6;

function matchesInWords({ matches = [], dependsOnPlay }: Picks, level: string): string {
  if (matches.length === 0)
    return dependsOnPlay ? "That depends on the play." : `Nothing in ${level} fits at the start.`;
  const names = [...new Set(matches.map(({ name }) => name || "unnamed"))];
  const list = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? "…" : "");
  return `${matches.length} in ${level} at the start: ${list}`;
}

/** `isPlace` where a tile, an area or a level may stand instead. */
export function FilterHelp({
  text,
  level,
  isPlace,
}: {
  text: string;
  level?: string;
  isPlace?: boolean;
}) {
  const isFilter =
    text.trim() !== "" && !text.includes("?") && !(isPlace && /^\s*[\d-]|@/.test(text));
  const picks = useAnswer<Picks>("filter", isFilter ? { text, level } : undefined).reply;
  const drawn = useAnswer<Drawn>("level", level ? { name: level } : undefined).reply;
  const [, x, y] = (isPlace && text.match(/^\s*(\d+)\s*,\s*(\d+)\s*$/)) || [];
  const marks = x && y ? [{ x: Number(x) + 0.5, y: Number(y) + 0.5 }] : picks?.matches;
  return (
    <div class="filter-help">
      <div role="status">
        {picks?.fault && !isPlace && <p>{sentence(picks.fault)}</p>}
        {picks?.words && <p class="words">Picks {picks.words}.</p>}
        {picks?.matches && level && <p>{matchesInWords(picks, level)}</p>}
        <p class="signs">
          {isPlace ? (
            <>
              A tile such as <code>4,2</code>, an <code>@Area</code>, or an object
            </>
          ) : (
            <>
              <code>A,B</code> both <code>A+B</code> either <code>!A</code> not <code>@Area</code>{" "}
              inside
            </>
          )}
        </p>
      </div>
      {drawn && (
        <LevelPicture
          level={drawn}
          label={`${level}, with the matches ringed`}
          marks={marks ?? []}
        />
      )}
    </div>
  );
}
