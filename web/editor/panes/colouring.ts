// Colours for a file as text. They are only a guide for the eye, so each line is taken by itself.
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const TEXT = /"(?:[^"\\\n]|\\.)*"/.source;
const NUMBER = /(?<number>\b\d+(?:\.\d+)?\b)/.source;
const SCRIPT = `(?<text>${TEXT})|(?<comment>#.*)|(?<key>(?<=\\[)(?:on |else )?\\w+)|${NUMBER}`;
const DATA = `(?<key>${TEXT}(?=\\s*:))|(?<text>${TEXT})|(?<comment>//.*)|${NUMBER}`;

export function colouring(isScript: boolean) {
  const matcher = new MatchDecorator({
    regexp: new RegExp(isScript ? SCRIPT : DATA, "g"),
    decoration({ groups = {} }) {
      return Decoration.mark({ class: `is-${Object.keys(groups).find((sort) => groups[sort])}` });
    },
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}
