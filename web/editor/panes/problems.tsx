// What the compiler, the checker and the play have found.
import { useAnswer } from "../game/answers";
import type { Problem } from "../game/api";
import { jumpTo } from "../game/route";
import { model, problems, sentence } from "../game/store";
import { Button, Icon, type IconName } from "../ui/icons";
import { rove } from "../ui/lists";
import { faults, playReplay } from "./playing";

interface Check {
  verdict: "proved" | "refuted" | "unknown";
  reason?: string;
  scope: string;
  walkthrough: string[] | null;
  findings: Problem[];
}

const CHECK_DELAY_MS = 400;
const MOST_LISTED = 100;

function verdictOf(check: Check | null | undefined, isFresh: boolean): [IconName, string, string] {
  if (problems.value.some(({ severity }) => severity === "error")) {
    return ["error", "The game has errors", "It is checked for traps once they are fixed."];
  }
  if (!isFresh) return ["wait", "Checking…", "Trying everything that a player could do."];
  if (!check) return ["warning", "The check didn't finish", "Try questsmith check in a terminal."];
  if (check.verdict === "unknown")
    return ["warning", "Not proved either way", sentence(check.reason ?? "")];
  if (check.verdict === "proved") {
    return [
      "good",
      check.walkthrough ? "No player can get stuck" : "No faults found",
      `Proved for ${check.scope}.`,
    ];
  }
  const isTrapped = check.findings.some(({ code }) => code === "trap");
  return [
    "error",
    isTrapped ? "A player can get stuck" : "The check found a fault",
    "Pick a finding to see why.",
  ];
}

export function ProblemsPanel() {
  const { compiles } = model.value;
  const { reply: check, isFresh } = useAnswer<Check | null>(
    "check",
    compiles ? {} : undefined,
    CHECK_DELAY_MS,
  );
  const [icon, title, detail] = verdictOf(check, isFresh);
  // The check repeats the compiler's warnings.
  const keyOf = ({ code, text }: Problem) => `${code} ${text}`;
  const compiled = new Set(model.value.problems.map(keyOf));
  const found = isFresh
    ? (check?.findings ?? []).filter((finding) => !compiled.has(keyOf(finding)))
    : [];
  const all = [...problems.value, ...faults.value, ...found].sort((a, b) =>
    a.severity.localeCompare(b.severity),
  );
  const walkthrough = isFresh && check?.walkthrough;

  const open = (problem: Problem) => {
    jumpTo(problem);
    if (problem.replay) playReplay(problem.replay);
  };

  return (
    <section class="problems" aria-label="Problems">
      <div class={`verdict ${icon}`}>
        <Icon name={icon} />
        <div role="status">
          <h2>{title}</h2>
          <p>{detail}</p>
        </div>
        {walkthrough && (
          <Button
            label="Show a win"
            look="quiet"
            icon="red"
            onClick={() => playReplay(walkthrough)}
          />
        )}
      </div>
      <ul onKeyDown={rove}>
        {all.slice(0, MOST_LISTED).map((problem, index) => (
          <li key={index}>
            <button
              type="button"
              class={`entry problem ${problem.severity}`}
              tabIndex={index === 0 ? 0 : -1}
              onClick={() => open(problem)}
            >
              <Icon name={problem.severity} />
              <span>
                {sentence(problem.text)}
                <small>
                  {[
                    problem.severity,
                    problem.code,
                    problem.file && `${problem.file}:${problem.line}`,
                    problem.replay && "with a replay",
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </span>
            </button>
          </li>
        ))}
        {all.length > MOST_LISTED && <li class="hint">…and {all.length - MOST_LISTED} more.</li>}
      </ul>
    </section>
  );
}
