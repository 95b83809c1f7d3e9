// A location: its versions, and the description and menus of the one that is shown.
import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../game/api";
import { oneName } from "../game/completion";
import { sought } from "../game/route";
import { keyForm, type Spot } from "../game/spot";
import { edit, sentence } from "../game/store";
import { askName } from "../ui/dialogs";
import { Chips, SpotField } from "../ui/fields";
import { Button } from "../ui/icons";
import { Menu } from "./options";

const isVersionKey = (spot: Spot | undefined) =>
  spot !== undefined &&
  ["description", "move", "interact", "inventory"].includes(keyForm(spot.name));

/** Whether it holds one version's keys directly, as the compiler decides it. */
const isShort = (location: Spot) =>
  typeof location.field("Description").node?.value === "string" ||
  location.members.every((member) => isVersionKey(member) && !isVersionKey(member.members[0]));

const termsOf = (key: string) =>
  key
    .split(",")
    .map((term) => term.trim())
    .filter((term) => term !== "" && !/^default$/i.test(key.trim()));

function titleOf(key: string): string {
  const terms = termsOf(key).map((term) =>
    term.startsWith("/") ? `before ${term.slice(1)}` : `after ${term}`,
  );
  return sentence(terms.join(", ") || "usually");
}

function checkpoint(name: string): string {
  if (/[,~]|^\//.test(name))
    throw new Refusal("a checkpoint can't hold a comma or ~, or start with /");
  return name;
}

function Conditions({ version }: { version: Spot }) {
  const terms = termsOf(version.name);
  const write = (next: string[]) => [version.rekey(next.join(",") || "Default")];
  return (
    <div class="columns">
      {["", "/"].map((sign) => {
        const own = terms.filter((term) => term.startsWith("/") === (sign === "/"));
        return (
          <Chips
            key={sign}
            label={sign ? "Shown unless reached" : "Shown once reached"}
            names={own.map((term) => term.slice(sign.length))}
            complete={oneName("checkpoint")}
            placeholder="Add a checkpoint…"
            add={(name) => write([...terms, sign + checkpoint(name)])}
            remove={(index) => write(terms.filter((term) => term !== own[index]))}
          />
        );
      })}
    </div>
  );
}

export function LocationForm({ location }: { location: Spot }) {
  const versions = isShort(location) ? [] : location.members;
  const [chosen, choose] = useState(0);
  const soughtIndex = versions.findIndex((version) => version.holds(sought.value));
  useEffect(() => {
    if (soughtIndex >= 0) choose(soughtIndex);
  }, [sought.value]);
  const version = versions[chosen] ?? versions[0] ?? location;

  const addVersion = () =>
    askName({
      title: "New version",
      action: "Create",
      hint: "Name the checkpoint after which the player sees this version. It starts with the same ways out.",
      async answer(name) {
        const exits = version.field("Move").members.filter((option) => !option.isDictionary);
        const copy = {
          Description: version.field("Description").text,
          Move: Object.fromEntries(exits.map((option) => [option.name, option.text])),
        };
        const wraps = versions.length === 0 ? [location.wrap("Default")] : [];
        if (await edit("Add a version", ...wraps, location.add(checkpoint(name), copy))) {
          choose(Math.max(versions.length, 1));
        }
      },
    });

  return (
    <>
      <div class="pills">
        {versions.map((other, index) => (
          <Button
            key={index}
            label={titleOf(other.name)}
            isPressed={other === version}
            onClick={() => choose(index)}
          />
        ))}
        <Button
          label="Add version"
          hint="Another description and options, for after a checkpoint"
          icon="add"
          look="quiet"
          onClick={addVersion}
        />
        {versions.length > 1 && (
          <Button
            label="Delete this version"
            icon="delete"
            isBare
            onClick={() => edit("Delete a version", version.remove())}
          />
        )}
      </div>
      <div key={versions.indexOf(version)} class="stack">
        {termsOf(version === location ? "" : version.name).length > 0 && (
          <Conditions version={version} />
        )}
        <SpotField
          label="Description"
          placeholder="What does the player see here?"
          isLong
          isRequired
          spot={version.field("Description")}
        />
        <Menu title="Ways out" noun="way out" spot={version.field("Move")} />
        <Menu title="Things to do" noun="thing to do" spot={version.field("Interact")} />
        <Menu title="Items that can be used" noun="use" isItems spot={version.field("Inventory")} />
      </div>
    </>
  );
}
