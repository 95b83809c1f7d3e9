// What a filter picks, in words and on the level, while it is being typed.
import { useAnswer } from "../game/answers";
import type { Problem } from "../game/api";
import { model, sentence } from "../game/store";
import { LevelPicture } from "../level/canvas";
import type { Drawn, Point } from "../level/drawing";

interface LevelPicks {
  name: string;
  matches: (Point & { name: string })[];
}

interface Picks {
  fault?: string;
  words?: string;
  dependsOnPlay?: boolean;
  /** The game has errors, so this is of the last version that had none. */
  isOld: boolean;
  /** Those in which the script runs. */
  levels?: LevelPicks[];
}

const MOST_NAMED = 6;
const MOST_PICTURES = 4;

const listed = (names: string[]) =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? "…" : "");

function matchesInWords({ name: level, matches }: LevelPicks): string {
  const names = new Set(matches.map(({ name }) => name || "unnamed"));
  return `${matches.length} in ${level} at the start: ${listed([...names])}`;
}

function noMatchInWords({ levels = [], dependsOnPlay }: Picks): string {
  if (dependsOnPlay) return "That depends on the play.";
  return `Nothing in ${levels.length === 1 ? levels[0]?.name : "any of its levels"} fits at the start.`;
}

function Ringed({ level, marks, isNamed }: { level: string; marks: Point[]; isNamed: boolean }) {
  const drawn = useAnswer<Drawn>("level", { name: level }).reply;
  if (!drawn) return null;
  return (
    <figure>
      <LevelPicture level={drawn} label={`${level}, with the matches ringed`} marks={marks} />
      {isNamed && <figcaption>{level}</figcaption>}
    </figure>
  );
}

/** For a slot of the script `file`. `isPlace` where a tile, an area or a level may stand instead. */
export function FilterHelp({
  text,
  file,
  isPlace,
  told = [],
}: {
  text: string;
  file: string;
  isPlace?: boolean;
  /** Shown beside it already. */
  told?: Problem[];
}) {
  const isFilter =
    text.trim() !== "" && !text.includes("?") && !(isPlace && /^\s*[\d-]|@/.test(text));
  const { reply, refusal } = useAnswer<Picks>("filter", {
    text: isFilter ? text : "",
    file,
    level: model.value.scopes[file],
  });
  const picks = isFilter ? reply : undefined;
  const isTold = told.some((problem) => problem.text === picks?.fault);
  const levels = reply?.levels ?? [];
  const matching = levels.filter(({ matches }) => matches.length > 0);
  const shown = matching.length > 0 ? matching.slice(0, MOST_PICTURES) : levels.slice(0, 1);
  const [, x, y] = (isPlace && text.match(/^\s*(\d+)\s*,\s*(\d+)\s*$/)) || [];
  const tile = x && y ? [{ x: Number(x) + 0.5, y: Number(y) + 0.5 }] : undefined;
  return (
    <div class="filter-help">
      <div role="status">
        {isFilter && refusal && <p>{sentence(refusal)}.</p>}
        {picks?.isOld && <p class="old">The game has errors, so this is from before them.</p>}
        {picks?.fault && !isPlace && !isTold && <p>{sentence(picks.fault)}</p>}
        {picks?.words && <p class="words">Picks {picks.words}.</p>}
        {picks?.words && levels.length > 0 && matching.length === 0 && (
          <p>{noMatchInWords(picks)}</p>
        )}
        {picks?.words && matching.map((level) => <p key={level.name}>{matchesInWords(level)}</p>)}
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
      {shown.map(({ name, matches }) => (
        <Ringed key={name} level={name} marks={tile ?? matches} isNamed={levels.length > 1} />
      ))}
    </div>
  );
}
