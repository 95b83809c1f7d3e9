// The days' settings, and how the bot of `questsmith balance` fares with them.
import { completeExpression } from "../game/completion";
import { home, problemsIn } from "../game/spot";
import { edit, model } from "../game/store";
import { ResultForm, resultAt } from "../story/result";
import { SpotField } from "../ui/fields";
import { Button } from "../ui/icons";
import { Empty, Faults } from "../ui/lists";
import { BalancePanel } from "./balance";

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
      Multipliers: { Customers: 1.2, Patience: 0.95, Gap: 0.9 },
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
              <ResultForm result={resultAt(days.field(key), true)} />
            </div>
          </details>
        ),
      )}
    </div>
  );
}
