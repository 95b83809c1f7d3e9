// Craft items, worktops, orders and upgrades.
import type { Edit, Kind } from "../game/api";
import { itemsOf, type Spot } from "../game/spot";
import { edit, namesOf } from "../game/store";
import { completePicture } from "../level/forms";
import { askNewName } from "../ui/dialogs";
import { Choice, SpotField, TextField } from "../ui/fields";
import { NameActions } from "../ui/lists";
import {
  addEntry,
  Entries,
  Hooks,
  ItemChips,
  nameOf,
  Pictured,
  Reference,
  type Roll,
  resolve,
} from "./parts";
import { listAll, Unlisted, unlistedNames } from "./unlisted";

function addTo(roll: Roll, noun: string, kind: Kind): void {
  askNewName(noun, kind, (name) =>
    itemsOf(roll).length > 0
      ? addEntry(roll, noun, { Name: name })
      : edit(`Add ${noun}`, listAll(roll, [...unlistedNames(roll), name])),
  );
}

/** An entry that is only a name becomes a dictionary. */
const widened = (entry: Spot, edits: Edit[]) =>
  entry.isDictionary ? edits : [entry.wrap("Name"), ...edits];

function Picture({ entry }: { entry: Spot }) {
  const asset = entry.field("Asset");
  return (
    <TextField
      label="Picture"
      placeholder="From its name"
      value={asset.text}
      complete={completePicture}
      toEdits={(text) => widened(entry, asset.setOrRemove(text))}
    />
  );
}

const ROLES = {
  "": "Crafts",
  pile: "Is a pile",
  order: "Takes orders",
  sell: "Sells",
  bin: "Is a bin",
};
const roleOf = (worktop: Spot) =>
  worktop.field("Gives").exists ? "pile" : worktop.field("Role").text.toLowerCase();

function WorktopForm({ worktop }: { worktop: Spot }) {
  const role = roleOf(worktop);
  const setRole = (next: string) =>
    widened(worktop, [
      ...worktop
        .field("Gives")
        .setOrRemove(next === "pile" ? (namesOf("craft item")[0] ?? "Log") : ""),
      ...worktop.field("Role").setOrRemove(next === "pile" ? "" : next),
    ]);
  return (
    <div class="columns">
      <Choice label="What it does" value={role} options={ROLES} toEdits={setRole} />
      <Picture entry={worktop} />
      {role === "pile" && (
        <Reference label="Gives" roll="Craft Items" spot={worktop.field("Gives")} />
      )}
      {worktop.isDictionary && role === "" && (
        <ItemChips label="Accepts" placeholder="Anything" spot={worktop.field("Accepts")} />
      )}
      {worktop.isDictionary && role === "" && (
        <SpotField label="Spots" placeholder="Enough" isNumber spot={worktop.field("Spots")} />
      )}
      {worktop.isDictionary && (
        <SpotField label="Description" spot={worktop.field("Description")} />
      )}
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
          roleOf(entry) === "pile"
            ? `Gives ${resolve("Craft Items", entry.field("Gives"))}`
            : ROLES[roleOf(entry) as keyof typeof ROLES]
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
            <Picture entry={entry} />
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
        form={(order) => (
          <div class="columns">
            <Reference label="Customers ask for" roll="Craft Items" spot={order.field("Item")} />
            <ItemChips label="Made from" placeholder="Anything" spot={order.field("Parts")} />
            <div class="line">
              <SpotField label="Price" isNumber spot={order.field("Price")} />
              <SpotField label="From day" placeholder="1" isNumber spot={order.field("From Day")} />
            </div>
            <Hooks spot={order} />
          </div>
        )}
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
            <div class="columns">
              <Reference
                label="Speeds up"
                placeholder="Every worktop"
                roll="Worktops"
                spot={upgrade.field("Worktop")}
              />
              <div class="line">
                <SpotField label="Times as fast" isNumber spot={upgrade.field("Speed")} />
                <SpotField label="Price" isNumber spot={upgrade.field("Price")} />
              </div>
              <SpotField label="Description" spot={upgrade.field("Description")} />
              <Hooks spot={upgrade} />
            </div>
            <Naming kind="upgrade" name={upgrade.field("Name").text} />
          </>
        )}
      />
    </div>
  );
}
