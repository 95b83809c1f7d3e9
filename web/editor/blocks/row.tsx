// One trigger, read from left to right.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Block, Problem, Row } from "../game/api";
import { type BlockAt, openScript } from "../game/route";
import { type Light, lights } from "../panes/playing";
import { partsOfBlock, resultInWords } from "../story/result";
import { Icon } from "../ui/icons";
import { dragging, dropping, select, wantedFocus } from "./actions";
import { Details, importedBy, labelFor } from "./details";
import { focusPalette } from "./palette";
import { kindOf, nest, type Part, sentenceOf } from "./structure";

export type PlacedProblem = Problem & BlockAt;

interface RowProps {
  file: string;
  index: number;
  row: Row;
  /** If it is in this row. */
  selected?: BlockAt;
  /** Whether Tab enters the grid here. */
  isEntry: boolean;
  problems: PlacedProblem[];
}

function Sentence({ block }: { block: Block }) {
  const kind = kindOf(block);
  if (!kind) return <span>{block.text}</span>;
  const slotText = (slot: number) => {
    const value = block.slots[slot] ?? "";
    if (kind.slots[slot] === "RESULT") return resultInWords(partsOfBlock(block)) || "nothing";
    return kind.slots[slot] === "TEXT" ? `“${value}”` : value;
  };
  return (
    <span>
      {sentenceOf(kind, (slot) => block.slots[slot] !== null).map((piece) =>
        typeof piece === "string" ? (
          piece
        ) : (
          <span key={piece} class={kind.slots[piece] === "TEXT" ? "slot prose" : "slot"}>
            {slotText(piece)}
          </span>
        ),
      )}
    </span>
  );
}

/** An arm is known to have been taken once one of its blocks has acted. */
const hasActed = (light: Light | undefined, parts: Part[]): boolean =>
  parts.some((part) =>
    typeof part === "number"
      ? light?.acted.has(part)
      : part.arms.some(({ body }) => hasActed(light, body)),
  );

function lightOf(light: Light | undefined, index: number, isSkipped: boolean): string {
  if (light?.stop === index) return light.state;
  const hasRun =
    light && light.state !== "stopped" && index >= light.start && index < (light.stop ?? Infinity);
  return hasRun && !isSkipped && light.isFresh ? "ran" : "";
}

export function RowView({ file, index, row, selected, isEntry, problems }: RowProps) {
  const element = useRef<HTMLLIElement>(null);
  const light = lights.value.get(`${file}:${index}`);
  const block = selected && row.blocks[selected.block];
  const label = labelFor(row, block);

  useLayoutEffect(() => {
    const button = element.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (wantedFocus === "block") button?.focus();
    else button?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  const showBlock = (number: number, isSkipped: boolean) => {
    const shown = row.blocks[number] as Block;
    const [at, kind] = [{ row: index, block: number }, kindOf(shown)];
    const problem = problems.find((placed) => placed.block === number);
    const imported = importedBy(file, shown);
    const looks = [
      kind?.colour,
      lightOf(light, number, isSkipped),
      problem?.severity,
      number === label && "target",
      shown.form === "end" && "end",
    ];
    return (
      <button
        key={number}
        type="button"
        class={`block ${looks.filter(Boolean).join(" ")}`}
        tabIndex={isEntry && number === (block ? selected.block : 0) ? 0 : -1}
        aria-pressed={number === selected?.block}
        data-row={index}
        data-block={number}
        onClick={({ detail }) => select(at, detail === 0 ? "details" : "block")}
        onDblClick={() => imported && openScript(imported)}
        {...dragging({ block: at })}
        {...dropping(file, at, true)}
      >
        <Icon name={kind?.colour ?? "warning"} />
        <Sentence block={shown} />
        {problem && <Icon name={problem.severity} />}
      </button>
    );
  };

  const showParts = (parts: Part[], isSkipped: boolean) =>
    parts.map((part) =>
      typeof part === "number" ? (
        showBlock(part, isSkipped)
      ) : (
        <div key={part.arms[0]?.head} class="branches">
          {part.arms.map(({ head, body }, arm) => (
            <div key={head} class="arm">
              {showBlock(head, arm > 0 ? !hasActed(light, body) : isSkipped)}
              <div class="blocks">{showParts(body, !hasActed(light, body))}</div>
            </div>
          ))}
          {part.end !== undefined && showBlock(part.end, true)}
        </div>
      ),
    );

  return (
    <li
      ref={element}
      class={`row ${block ? "selected" : ""} ${light?.isFresh ? "lit" : ""}`}
      {...dropping(file, { row: index, block: row.blocks.length }, false)}
    >
      <span class="grip" title="Drag to move this row" {...dragging({ row: index })}>
        <Icon name="grip" />
      </span>
      {row.note && <p class="note">{row.note}</p>}
      <div class="blocks">
        {showParts(nest(row.blocks), false)}
        <button
          type="button"
          class="button bare more"
          tabIndex={-1}
          aria-label={`Add a block to row ${index + 1}`}
          onClick={() => {
            select({ row: index, block: row.blocks.length - 1 });
            focusPalette();
          }}
        >
          <Icon name="add" />
        </button>
      </div>
      {block && (
        <Details
          key={`${selected.block} ${block.form}`}
          {...{ file, row, block }}
          at={selected}
          problems={problems.filter((placed) => placed.block === selected.block)}
        />
      )}
    </li>
  );
}
