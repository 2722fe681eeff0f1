import { t } from "../../i18n";
import { canUndo, undo } from "../../state/current";
import type { Result } from "../../state/result";
import { Select } from "../../ui/Field";
import { IconButton } from "../../ui/Icon";
import { NumberInput } from "../../ui/NumberInput";
import { brushValue, isEditing, tool } from "./edits";
import { brushClass } from "./gestures";

/** The switch for editing, and while it is on, what a tap does. It goes beside the data plot's title. */
export function EditTools({ run }: { run: Result }) {
  return (
    <>
      {isEditing.value && <Tools run={run} />}
      <button
        type="button"
        class="quiet draw-switch"
        aria-pressed={isEditing.value}
        onClick={() => (isEditing.value = !isEditing.value)}
      >
        {t("draw.edit")}
      </button>
    </>
  );
}

function Tools({ run }: { run: Result }) {
  const isLine = run.features.length === 1;
  const hasBrushes = !isLine && run.classes.length > 0;
  const brushes = hasBrushes ? run.classes.map((label) => t("draw.tool.class", { label })) : [t("draw.tool.add")];
  return (
    <>
      <Select
        label={t("draw.tool")}
        value={tool.value === "erase" ? "erase" : String(hasBrushes ? brushClass(run) : 0)}
        choices={[...brushes.map((words, index) => [String(index), words] as const), ["erase", t("draw.tool.erase")]]}
        onChange={(choice) => (tool.value = choice === "erase" ? choice : Number(choice))}
      />
      {!isLine && !run.classes.length && (
        <label class="draw-value" for="brush-value">
          {run.label} ={" "}
          <NumberInput
            id="brush-value"
            value={brushValue.value}
            usual={0}
            onChange={(value) => (brushValue.value = value ?? 0)}
          />
        </label>
      )}
      <IconButton icon="undo" label={t("draw.undo")} disabled={!canUndo.value} onClick={undo} />
    </>
  );
}
