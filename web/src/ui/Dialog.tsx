import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "./Icon";
import "./dialog.css";

interface Props {
  title: string;
  /** A class for the dialog. */
  look?: string;
  /** The contents, which exist only while the dialog is open. */
  children: (close: () => void) => ComponentChildren;
}

/** A button, and the dialog of the same name that it opens. */
export function DialogButton({ class: buttonLook, ...dialog }: Props & { class?: string }) {
  const isOpen = useSignal(false);
  return (
    <>
      <button type="button" class={buttonLook} aria-haspopup="dialog" onClick={() => (isOpen.value = true)}>
        {dialog.title}
      </button>
      {isOpen.value && <Dialog {...dialog} onClose={() => (isOpen.value = false)} />}
    </>
  );
}

function Dialog({ title, look = "", children, onClose }: Props & { onClose: () => void }) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => element.current?.showModal(), []);
  function close() {
    element.current?.close();
    // The browser's own event comes a frame later, by when the button may have been pressed again.
    onClose();
  }
  // The late event of a dialog that is gone must not close the next one.
  const onBrowserClose = () => element.current && onClose();
  return (
    <dialog ref={element} class={`dialog stack ${look}`} aria-labelledby={heading} onClose={onBrowserClose}>
      <div class="row spread">
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label={t("dialog.close")} onClick={close} />
      </div>
      {children(close)}
    </dialog>
  );
}
