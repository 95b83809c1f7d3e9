// The days' settings, and how the bot of `questsmith balance` fares with them.
import { about, layoutOf } from "../game/format";
import { home, problemsIn } from "../game/spot";
import { edit, model } from "../game/store";
import { SpotField } from "../ui/fields";
import { Button } from "../ui/icons";
import { RecordForm } from "../ui/keys";
import { Empty, Faults } from "../ui/lists";
import { BalancePanel } from "./balance";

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
    ...[days.field("Multipliers"), days.field("Least")].map((spot) => ({
      title: about(spot).label,
      spot,
    })),
  ];
  const values = layoutOf("multipliers")?.keys ?? [];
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
          {values.map(({ name: key, label }) => (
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
      <RecordForm
        spot={days}
        except={[...values.map(({ name }) => name), "Multipliers", "Least"]}
      />
    </div>
  );
}
