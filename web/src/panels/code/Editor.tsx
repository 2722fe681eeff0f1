import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--warning)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
]);

const LOOK = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)", outline: "none" },
  // A line that wraps goes on far to the right, where it cannot be taken for a statement.
  ".cm-line": { paddingLeft: "calc(14ch + 6px)", textIndent: "-14ch" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--sunken)", border: "none" },
  ".cm-marked": { background: "var(--danger-soft)", boxShadow: "inset 3px 0 var(--danger)" },
  ".cm-marked.cm-to-do": { background: "var(--accent-soft)", boxShadow: "inset 3px 0 var(--accent)" },
});

const setMark = StateEffect.define<DecorationSet>();
/** The marked line stays marked until the next edit. */
const markedLine = StateField.define({
  create: () => Decoration.none,
  update: (mark, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : mark),
  provide: (field) => EditorView.decorations.from(field),
});

/** The text was given from outside, so it is no edit to report. */
const isGiven = Annotation.define<boolean>();
const attributes = new Compartment();

export interface MarkedLine {
  line: number;
  /** It is to be filled in, and is no fault. */
  isToDo: boolean;
}

interface Props {
  label: string;
  describedBy: string;
  value: string;
  mark?: MarkedLine;
  onChange: (value: string) => void;
  onRun: () => void;
}

export function Editor(props: Props) {
  const { label, describedBy, value, mark } = props;
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const run = () => {
      latest.current.onRun();
      return true;
    };
    const editor = new EditorView({
      parent: box.current as HTMLDivElement,
      doc: value,
      extensions: [
        [pythonLanguage, syntaxHighlighting(COLOURS), indentUnit.of("    "), indentOnInput(), bracketMatching()],
        [LOOK, lineNumbers(), highlightSpecialChars(), EditorView.lineWrapping, markedLine, attributes.of([])],
        [history(), keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab])],
        // A dropped file is a table, which the page opens.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isEdit = docChanged && !transactions.some((each) => each.annotation(isGiven));
          if (isEdit) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const named = { "aria-label": label, "aria-describedby": describedBy, tabindex: "0" };
    view.current?.dispatch({ effects: attributes.reconfigure(EditorView.contentAttributes.of(named)) });
  }, [label, describedBy]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === value) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: value },
      annotations: isGiven.of(true),
    });
  }, [value]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    if (!mark || !Number.isInteger(mark.line)) return editor.dispatch({ effects: setMark.of(Decoration.none) });
    const { from } = doc.line(Math.min(Math.max(mark.line, 1), doc.lines));
    const line = Decoration.line({ class: mark.isToDo ? "cm-marked cm-to-do" : "cm-marked" });
    editor.dispatch({ effects: setMark.of(Decoration.set(line.range(from))) });
    // Only the editor scrolls: on a phone, the page must stay at the message.
    editor.scrollDOM.scrollTop = editor.lineBlockAt(from).top - editor.scrollDOM.clientHeight / 2;
  }, [mark?.line, mark?.isToDo]);

  return <div class="code-editor" ref={box} />;
}
