// A result, `Messages~Items~Checkpoints~Location`, as a form. Only the section that changes is
// written anew.
import { type Edit, Refusal } from "../game/api";
import { noted, oneName, oneOf } from "../game/completion";
import { home, membersOf } from "../game/spot";
import { edit, fold, hasName, namesOf } from "../game/store";
import { Chips, TextField, type ToEdits } from "../ui/fields";
import { Button } from "../ui/icons";

const [MESSAGES, ITEMS, CHECKPOINTS, LOCATION] = [0, 1, 2, 3];

/** In a block, what stands in braces is an expression, where `/` divides. */
const split = (text: string, sign: string, isInBlock = false) =>
  text.split(isInBlock ? new RegExp(`${sign}(?![^{}]*})`) : sign);
const entriesOf = (section: string | undefined, sign: string, isInBlock = false) =>
  split(section ?? "", sign, isInBlock)
    .map((entry) => entry.trim())
    .filter(Boolean);

export const messagesOf = (result: string, isInBlock = false) =>
  entriesOf(split(result, "~", isInBlock)[MESSAGES], "/", isInBlock);

export const fitsInResult = (message: string) => !/[/~]/.test(message);

function withSection(result: string, index: number, text: string): string {
  const sections = result.split("~");
  while (sections.length <= index) sections.push("");
  sections[index] = text;
  return sections.join("~");
}

export const withMessages = (result: string, lines: string[]) =>
  withSection(result, MESSAGES, lines.join("/"));

export const linesOf = (text: string) => entriesOf(text, "\n");

type Sort = "gives" | "takes" | "changes";

function sortOf(entry: string, section: number): Sort {
  const variable = entry.match(/^"?(.*?)"?\s*[+-]?=/)?.[1];
  if (entry.startsWith("/")) return "takes";
  return section === CHECKPOINTS && variable && hasName(variable, "variable") ? "changes" : "gives";
}

const LISTS: { label: string; verb: string; section: number; sort: Sort }[] = [
  { label: "Gives items", verb: "gives", section: ITEMS, sort: "gives" },
  { label: "Takes items", verb: "takes", section: ITEMS, sort: "takes" },
  { label: "Reaches checkpoints", verb: "reaches", section: CHECKPOINTS, sort: "gives" },
  { label: "Clears checkpoints", verb: "clears", section: CHECKPOINTS, sort: "takes" },
  { label: "Changes variables", verb: "changes", section: CHECKPOINTS, sort: "changes" },
];

function listed(result: string, { section, sort }: (typeof LISTS)[number]) {
  const all = entriesOf(result.split("~")[section], ",");
  const own = all.flatMap((entry, at) =>
    sortOf(entry, section) === sort ? [{ at, name: entry.replace(/^\/\s*/, "") }] : [],
  );
  return { all, own };
}

const destinationOf = (result: string) => result.split("~")[LOCATION]?.trim() ?? "";

/** Such as "gives Key · goes to Hall". */
export function resultInWords(result: string): string {
  const parts = LISTS.flatMap((list) => {
    const names = listed(result, list).own.map(({ name }) => name);
    return names.length > 0 ? [`${list.verb} ${names.join(", ")}`] : [];
  });
  if (destinationOf(result)) parts.push(`goes to ${destinationOf(result)}`);
  const [message] = messagesOf(result);
  return parts.join(" · ") || (message ? `says “${message}”` : "");
}

const completeDestination = oneOf(() => [
  ...noted(namesOf("location"), "location"),
  ...noted(namesOf("ending"), "ending"),
  ...noted(namesOf("conversation"), "conversation"),
  { text: "Previous", note: "back where the player came from" },
  ...membersOf("Levels").flatMap((level) =>
    level
      .field("Areas")
      .members.map((area) => ({ text: `${level.name}@${area.name}`, note: "area" })),
  ),
]);

const completeChange = oneOf(() =>
  namesOf("variable").flatMap((name) => [
    { text: `${name}+=1`, note: "adds" },
    { text: `${name}-=1`, note: "takes away" },
    { text: `${name}=0`, note: "sets" },
  ]),
);

export function defineItem(name: string): Edit[] {
  const isDefined = membersOf("Item Dictionary").some((item) => fold(item.name) === fold(name));
  return isDefined ? [] : [home("Item Dictionary").add(name, "")];
}

export const newLocation = (name: string) =>
  home("Location Dictionary").add(name, { Description: "", Move: { "Go back": "~~~Previous" } });

export const newConversation = (name: string) =>
  home("Conversations").add(name, { Description: "", Options: { Goodbye: "" } });

interface ResultProps {
  result: string;
  toEdits: ToEdits<string>;
  isInBlock?: boolean;
  /** For an option, which has a second place for messages. */
  messages?: { lines: string[]; toEdits: ToEdits<string[]> };
}

export function ResultForm({ result, toEdits, isInBlock, messages }: ResultProps) {
  const destination = destinationOf(result);
  const isUnknown =
    !/^(|previous|.*[@?].*)$/i.test(destination) &&
    !hasName(destination, "location", "ending", "conversation");

  const setMessages = (lines: string[]) => {
    if (messages) return messages.toEdits(lines);
    if (!lines.every((line) => fitsInResult(isInBlock ? line.replace(/{.*?}/g, "") : line))) {
      throw new Refusal("these messages can't hold / or ~");
    }
    return toEdits(withMessages(result, lines));
  };

  const chipsFor = (list: (typeof LISTS)[number]) => {
    const { all, own } = listed(result, list);
    const write = (entries: string[]) =>
      toEdits(withSection(result, list.section, entries.join(",")));
    const add = (name: string) => {
      if (/[,~]|^\//.test(name))
        throw new Refusal("this name can't hold a comma or ~, or start with /");
      if (list.sort === "changes" && sortOf(name, CHECKPOINTS) !== "changes") {
        throw new Refusal("write a variable's name, then =, += or -=, then a value");
      }
      const entry = list.sort === "takes" ? `/${name}` : name;
      return [...write([...all, entry]), ...(list.section === ITEMS ? defineItem(name) : [])];
    };
    const kind = list.section === ITEMS ? "item" : "checkpoint";
    return (
      <Chips
        key={list.label}
        label={list.label}
        names={own.map(({ name }) => name)}
        complete={list.sort === "changes" ? completeChange : oneName(kind)}
        add={add}
        remove={(index) => write(all.filter((_, at) => at !== own[index]?.at))}
      />
    );
  };

  return (
    <>
      <TextField
        label="Messages"
        placeholder="What the player reads, one message a line"
        isLong
        value={(messages?.lines ?? messagesOf(result, isInBlock)).join("\n")}
        toEdits={(text) => setMessages(linesOf(text))}
      />
      <div class="columns">
        <TextField
          label="Goes to"
          placeholder="Stays here"
          value={destination}
          complete={completeDestination}
          toEdits={(name) => toEdits(withSection(result, LOCATION, name.trim()))}
          hint={
            isUnknown && (
              <Button
                label={`Create the location “${destination}”`}
                icon="add"
                onClick={() => edit(`Add ${destination}`, newLocation(destination))}
              />
            )
          }
        />
        {LISTS.filter(({ sort }) => sort !== "changes" || namesOf("variable").length > 0).map(
          chipsFor,
        )}
      </div>
    </>
  );
}
