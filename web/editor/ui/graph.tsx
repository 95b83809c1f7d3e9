// Boxes and arrows, laid out by dagre. The boxes are buttons.
import dagre from "@dagrejs/dagre";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "./icons";
import { rove } from "./lists";

export interface Box {
  id: string;
  label: string;
  look: string;
  icon?: ComponentChildren;
  select(): void;
}

export type Arrow = [from: string, to: string];

interface Point {
  x: number;
  y: number;
}

const HEIGHT = 30;
const widthOf = (box: Box) => Math.min(180, 24 + box.label.length * 7) + (box.icon ? 28 : 0);

/** Through the middles of the line's segments, with its bends as control points. */
function curve(points: Point[]): string {
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${point.x},${point.y}`;
      return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
    })
    .join("");
}

/** A pair of opposite arrows becomes one line with two heads. */
function layOut(boxes: Box[], arrows: Arrow[]) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 12, ranksep: 36, edgesep: 8, marginx: 16, marginy: 12 });
  for (const box of boxes) graph.setNode(box.id, { width: widthOf(box), height: HEIGHT });
  for (const [from, to] of arrows) {
    if (graph.hasEdge(to, from)) graph.edge(to, from).goesBack = true;
    else if (!graph.hasEdge(from, to)) graph.setEdge(from, to, {});
  }
  dagre.layout(graph);
  return graph;
}

interface GraphProps {
  label: string;
  boxes: Box[];
  arrows: Arrow[];
  selected?: string;
  note?: string | false;
}

export function Graph({ label, boxes, arrows, selected, note }: GraphProps) {
  const [isLarge, setLarge] = useState(false);
  const shape = JSON.stringify([boxes.map((box) => [box.id, box.label]), arrows]);
  const graph = useMemo(() => layOut(boxes, arrows), [shape]);
  const frame = useRef<HTMLDivElement>(null);
  const { width = 0, height = 0 } = boxes.length > 0 ? graph.graph() : {};
  const entered = boxes.some((box) => box.id === selected) ? selected : boxes[0]?.id;

  useEffect(() => {
    const [element, node] = [
      frame.current,
      selected === undefined ? undefined : graph.node(selected),
    ];
    if (element && node)
      element.scrollTo(node.x - element.clientWidth / 2, node.y - element.clientHeight / 2);
  }, [selected, graph, isLarge]);

  return (
    <div class={`graph-frame ${isLarge ? "large" : ""}`}>
      <div ref={frame} class="graph" role="toolbar" aria-label={label} onKeyDown={rove}>
        <div style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker
              id="head"
              viewBox="0 0 8 8"
              refX="7"
              refY="4"
              markerWidth="8"
              markerHeight="8"
              markerUnits="userSpaceOnUse"
              orient="auto-start-reverse"
            >
              <path d="M0 0 8 4 0 8z" />
            </marker>
            {graph.edges().map((edge) => (
              <path
                key={`${edge.v} ${edge.w}`}
                class={edge.v === selected || edge.w === selected ? "arrow near" : "arrow"}
                d={curve(graph.edge(edge).points)}
                marker-end="url(#head)"
                marker-start={graph.edge(edge).goesBack ? "url(#head)" : undefined}
              />
            ))}
          </svg>
          {boxes.map((box) => {
            const { x, y, width } = graph.node(box.id);
            return (
              <button
                key={box.id}
                type="button"
                class={`entry box ${box.look}`}
                title={box.label}
                style={{
                  left: `${x - width / 2}px`,
                  top: `${y - HEIGHT / 2}px`,
                  width: `${width}px`,
                }}
                tabIndex={box.id === entered ? 0 : -1}
                aria-current={box.id === selected}
                onClick={box.select}
              >
                {box.icon}
                <span>{box.label}</span>
              </button>
            );
          })}
        </div>
      </div>
      <Button
        label="Larger graph"
        icon="grow"
        isBare
        isPressed={isLarge}
        onClick={() => setLarge(!isLarge)}
      />
      {note && <p class="graph-note">{note}</p>}
    </div>
  );
}
