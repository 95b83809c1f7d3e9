// Craft items, worktops, orders and upgrades.

import type { Kind } from "../game/api";
import { about, keyAt, widened } from "../game/format";
import { itemsOf, type Spot } from "../game/spot";
import { edit, namesOf } from "../game/store";
import { askNewName } from "../ui/dialogs";
import { Choice } from "../ui/fields";
import { KeyFields, RecordForm, wordAt } from "../ui/keys";
import { NameActions } from "../ui/lists";
import { addEntry, Entries, nameOf, Pictured, type Roll, resolve } from "./parts";
import { listAll, Unlisted, unlistedNames } from "./unlisted";

function addTo(roll: Roll, noun: string, kind: Kind): void {
  askNewName(noun, kind, (name) =>
    itemsOf(roll).length > 0
      ? addEntry(roll, noun, { Name: name })
      : edit(`Add ${noun}`, listAll(roll, [...unlistedNames(roll), name])),
  );
}

/** Being a pile is a key of its own in the file, but one more role to the designer. */
const PILE = { word: "pile", label: "Is a pile" };

const roleOf = (worktop: Spot) =>
  worktop.field("Gives").exists ? PILE : wordAt(worktop.field("Role"));

function WorktopForm({ worktop }: { worktop: Spot }) {
  const [role, gives] = [worktop.field("Role"), worktop.field("Gives")];
  const word = roleOf(worktop)?.word ?? role.text;
  const roles = keyAt(role).words.toSpliced(1, 0, PILE);
  const setRole = (next: string) =>
    widened(role, [
      ...gives.setOrRemove(next === PILE.word ? (namesOf("craft item")[0] ?? "Log") : ""),
      ...role.setOrRemove(next === PILE.word ? "" : next),
    ]);
  const keepsThings = word === "" || word === "order";
  const idle = [
    ...(word === PILE.word ? ["Accepts"] : ["Gives"]),
    ...(keepsThings ? [] : ["Spots"]),
  ];
  return (
    <div class="columns">
      <Choice
        {...about(role)}
        value={word}
        options={Object.fromEntries(roles.map((one) => [one.word, one.label]))}
        toEdits={setRole}
      />
      <KeyFields spot={worktop} except={["Name", "Role", ...idle]} />
    </div>
  );
}

function Naming({ kind, name }: { kind: Kind; name: string }) {
  return (
    <div class="line">
      <NameActions kind={kind} name={name} />
    </div>
  );
}

export function StockPage() {
  return (
    <div class="form">
      <Entries
        list="Worktops"
        noun="worktop"
        unlisted={<Unlisted roll="Worktops" />}
        add={() => addTo("Worktops", "worktop", "class")}
        title={(entry) => <Pictured roll="Worktops" name={nameOf("Worktops", entry)} />}
        summary={(entry) =>
          roleOf(entry) === PILE
            ? `Gives ${resolve("Craft Items", entry.field("Gives"))}`
            : roleOf(entry)?.label
        }
        form={(entry) => (
          <>
            <WorktopForm worktop={entry} />
            <Naming kind="class" name={nameOf("Worktops", entry)} />
          </>
        )}
      />
      <Entries
        list="Craft Items"
        noun="craft item"
        unlisted={<Unlisted roll="Craft Items" />}
        add={() => addTo("Craft Items", "craft item", "craft item")}
        title={(entry) => <Pictured roll="Craft Items" name={nameOf("Craft Items", entry)} />}
        form={(entry) => (
          <>
            <RecordForm spot={entry} except={["Name"]} />
            <Naming kind="craft item" name={nameOf("Craft Items", entry)} />
          </>
        )}
      />
    </div>
  );
}

const priceOf = (entry: Spot) => `${entry.field("Price").text || 0} coins`;

export function TradePage() {
  return (
    <div class="form">
      <Entries
        list="Orders"
        noun="order"
        add={() =>
          addEntry("Orders", "order", { Item: namesOf("craft item").at(-1) ?? "Sword", Price: 5 })
        }
        title={(order) => (
          <Pictured roll="Craft Items" name={resolve("Craft Items", order.field("Item"))} />
        )}
        summary={(order) => `${priceOf(order)} · from day ${order.field("From Day").text || 1}`}
        form={(order) => <RecordForm spot={order} />}
      />
      <Entries
        list="Upgrades"
        noun="upgrade"
        add={() =>
          askNewName("upgrade", "upgrade", (name) =>
            addEntry("Upgrades", "upgrade", { Name: name, Speed: 1.25, Price: 10 }),
          )
        }
        title={(upgrade) => upgrade.field("Name").text}
        summary={priceOf}
        form={(upgrade) => (
          <>
            <RecordForm spot={upgrade} except={["Name"]} />
            <Naming kind="upgrade" name={upgrade.field("Name").text} />
          </>
        )}
      />
    </div>
  );
}
