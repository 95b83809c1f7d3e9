// The graph of locations and endings. Of a large story it shows what is near the selection.
import { useAnswer } from "../game/answers";
import type { Where } from "../game/api";
import { jumpTo } from "../game/route";
import { type Arrow, Graph } from "../ui/graph";

interface StoryNode extends Partial<Where> {
  kind: string;
  name: string;
  wins: boolean;
}

interface StoryGraph {
  nodes: StoryNode[];
  edges: [number, number][];
}

const LABEL = "Map of the story";
const MOST_BOXES = 60;
const MOST_ARROWS = 120;
const isShown = (node?: StoryNode) =>
  /^(location|level|ending|conversation|trigger|start)$/.test(node?.kind ?? "");

/** An arrow goes straight through special choices, to where they lead. */
function arrowsOf({ nodes, edges }: StoryGraph): [number, number][] {
  const onward = nodes.map(() => new Set<number>());
  for (const [from, to] of edges) onward[from]?.add(to);
  return nodes.flatMap((node, from) => {
    const reached = new Set(isShown(node) ? onward[from] : []);
    for (const to of reached) {
      if (!isShown(nodes[to])) for (const next of onward[to] ?? []) reached.add(next);
    }
    return [...reached]
      .filter((to) => to !== from && isShown(nodes[to]))
      .map((to): [number, number] => [from, to]);
  });
}

function around(centre: number, arrows: [number, number][]): number[] {
  const near = new Set([centre]);
  for (const node of near) {
    for (const arrow of arrows) {
      if (near.size < MOST_BOXES / 3 && arrow.includes(node)) near.add(arrow[0]).add(arrow[1]);
    }
  }
  return [...near];
}

export function StoryMap({ selected }: { selected?: string }) {
  const graph = useAnswer<StoryGraph>("graph", {}).reply;
  if (!graph) return <Graph label={LABEL} boxes={[]} arrows={[]} />; // the form below stays put
  if (graph.nodes.length === 0) return null;
  const { nodes } = graph;
  const arrows = arrowsOf(graph);
  const start = nodes.findIndex(({ kind }) => kind === "start");
  const current = nodes.findIndex(
    (node) => isShown(node) && node.kind !== "start" && node.name === selected,
  );
  const isLinked = new Set(arrows.flat());
  // Endings that the engine makes have no place in a file, and matter only if something leads there.
  const all = nodes.flatMap((node, index) =>
    isShown(node) && index !== start && (node.file || isLinked.has(index)) ? [index] : [],
  );
  const isWhole = all.length <= MOST_BOXES && arrows.length <= 2 * MOST_ARROWS;
  const shown = isWhole ? [start, ...all] : around(current < 0 ? start : current, arrows);
  return (
    <Graph
      label={LABEL}
      selected={String(current)}
      boxes={shown.map((index) => {
        const node = nodes[index] as StoryNode;
        const look = node.kind === "ending" && node.wins ? "win" : node.kind;
        return { id: String(index), label: node.name, look, select: () => jumpTo(node) };
      })}
      arrows={arrows
        .filter((arrow) => arrow.every((end) => shown.includes(end)))
        .map((arrow) => arrow.map(String) as Arrow)}
      note={!isWhole && `The nearest ${shown.length} of ${all.length}`}
    />
  );
}
