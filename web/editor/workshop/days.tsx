// The days' settings, and how the bot of `questsmith balance` fares with them.
import { useAnswer } from "../game/answers";
import { completeExpression } from "../game/completion";
import { home, problemsIn } from "../game/spot";
import { edit, model } from "../game/store";
import { ResultForm } from "../story/result";
import { SpotField } from "../ui/fields";
import { Button } from "../ui/icons";
import { Empty, Faults } from "../ui/lists";

interface Day {
  day: number;
  customers: number;
  work: number;
  time: number;
  survive: number;
}

interface Balance {
  days: Day[];
  last_day_won: number | null;
  first_impossible_day: number | null;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 200, 48, 44, 10, 24];

function Chart({ days }: { days: Day[] }) {
  const most = Math.ceil(Math.max(1, ...days.flatMap(({ work, time }) => [work, time])) / 20) * 20;
  const step = (WIDTH - LEFT - RIGHT) / days.length;
  const x = (index: number) => LEFT + (index + 0.5) * step;
  const y = (share: number) => HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM);
  const bar = Math.min(step * 0.7, 48);
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="The work, the time and the runs that survive, day by day"
    >
      {[0, 0.5, 1].map((share) => (
        <g key={share}>
          <line class="rule" x1={LEFT} x2={WIDTH - RIGHT} y1={y(share)} y2={y(share)} />
          <text x={LEFT - 6} y={y(share) + 4} text-anchor="end">{`${most * share} s`}</text>
          <text x={WIDTH - RIGHT + 6} y={y(share) + 4}>{`${share * 100}%`}</text>
        </g>
      ))}
      {days.map((day, index) => (
        <g key={day.day}>
          <rect
            class="survive"
            x={x(index) - bar / 2}
            y={y(day.survive)}
            width={bar}
            height={y(0) - y(day.survive)}
          >
            <title>{`Day ${day.day}: ${day.customers} customers, ${day.work} s of work in ${day.time} s`}</title>
          </rect>
          {index % Math.ceil(days.length / 20) === 0 && (
            <text x={x(index)} y={HEIGHT - 6} text-anchor="middle">
              {day.day}
            </text>
          )}
        </g>
      ))}
      {(["time", "work"] as const).map((series) => (
        <g key={series} class={series}>
          <polyline
            points={days.map((day, index) => `${x(index)},${y(day[series] / most)}`).join(" ")}
          />
          {days.map((day, index) => (
            <circle key={day.day} cx={x(index)} cy={y(day[series] / most)} r={3} />
          ))}
        </g>
      ))}
    </svg>
  );
}

function BalancePanel() {
  const { compiles } = model.value;
  const { reply, isFresh } = useAnswer<Balance | null>("balance", compiles ? {} : undefined, 300);
  let words = compiles
    ? "A bot is playing the days…"
    : "A bot plays the days once the game has no errors.";
  if (isFresh && !reply?.days.length)
    words = "The bot needs a level with worktops, an order counter and something to order.";
  else if (isFresh && reply) {
    words = reply.last_day_won
      ? `The bot gets through day ${reply.last_day_won}.`
      : "The bot doesn't get through the first day.";
    if (reply.first_impossible_day) words += ` Nobody can win day ${reply.first_impossible_day}.`;
  }
  return (
    <figure class={isFresh ? "" : "stale"}>
      <figcaption aria-live="polite">{words}</figcaption>
      {reply?.days.length ? (
        <>
          <Chart days={reply.days} />
          <p class="legend">
            <span class="time">Time there is</span>
            <span class="work">Work needed</span>
            <span class="survive">Runs that survive</span>
          </p>
        </>
      ) : null}
    </figure>
  );
}

const VALUES = {
  Customers: "Customers",
  Patience: "Wait to order (s)",
  "Order Patience": "Wait for the item (s)",
  Gap: "Gap between them (s)",
};

export function DaysPage() {
  const days = home("Days");
  if (!days.exists) {
    const start = {
      Customers: 3,
      Patience: 60,
      Gap: 15,
      Multipliers: { Customers: 1.2, Patience: 0.95 },
    };
    return (
      <Empty title="Open a shop">
        <p>With days, customers come to order things, and each day is harder than the last.</p>
        <Button
          label="Add days"
          icon="add"
          look="main"
          onClick={() => edit("Add days", days.set(start))}
        />
      </Empty>
    );
  }
  const columns = [
    { title: "On day 1", spot: days },
    { title: "Each day, times", spot: days.field("Multipliers") },
    { title: "But at least", spot: days.field("Least") },
  ];
  return (
    <div class="form">
      <BalancePanel />
      <Faults problems={problemsIn(days)} />
      <table class="numbers">
        <thead>
          <tr>
            <td />
            {columns.map(({ title }) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(VALUES).map(([key, label]) => (
            <tr key={key}>
              <th>{label}</th>
              {columns.map(({ title, spot }, column) => (
                <td key={title}>
                  <SpotField
                    label={`${label}: ${title}`}
                    isNumber
                    placeholder={String(model.value.day.values[key]?.[column])}
                    spot={spot.field(key)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="line">
        <SpotField label="Late by up to (s)" placeholder="0" isNumber spot={days.field("Jitter")} />
        <SpotField label="Last day" placeholder="None" isNumber spot={days.field("Last")} />
        <SpotField
          label="The shop opens only if"
          placeholder="Always"
          complete={completeExpression}
          spot={days.field("Requires")}
        />
      </div>
      {Object.entries({ Won: "After the last day", Lost: "When a customer gives up" }).map(
        ([key, title]) => (
          <details key={key}>
            <summary>{title}</summary>
            <div class="stack">
              <ResultForm
                result={days.field(key).text}
                toEdits={(text) => days.field(key).setOrRemove(/^~*$/.test(text) ? "" : text)}
              />
            </div>
          </details>
        ),
      )}
    </div>
  );
}
