import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { moment } from "../format";
import { t } from "../i18n";
import { workId } from "../state/current";
import type { Work } from "../state/work";
import { DialogButton } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { Pager } from "../ui/Pager";
import { keep } from "./keeping";
import { type Entry, entries, forgetEverything, refresh, remove, rename, reopen, titleOf } from "./list";
import { StorageFault } from "./StorageNotices";
import "./storage.css";

const PAGE = 20;

export function MyWorkButton({ class: look }: { class?: string }) {
  return (
    <DialogButton title={t("my-work.title")} class={look}>
      {(close) => <MyWork close={close} />}
    </DialogButton>
  );
}

function MyWork({ close }: { close: () => void }) {
  const isListed = useSignal(false);
  const wantedFirst = useSignal(0);
  const deleted = useSignal<Work | undefined>(undefined);
  useEffect(() => {
    void refresh().then(() => (isListed.value = true));
  }, []);
  const all = entries.value;
  const first = wantedFirst.value < all.length ? wantedFirst.value : 0;
  const gone = deleted.value;

  function bringBack(work: Work) {
    keep(work);
    deleted.value = undefined;
  }

  return (
    <>
      <StorageFault />
      {gone && (
        <Notice kind="note">
          {t("my-work.deleted", { name: titleOf(gone) })}{" "}
          <button type="button" class="link" onClick={() => bringBack(gone)}>
            {t("my-work.bring-back")}
          </button>
        </Notice>
      )}
      {isListed.value && !all.length && <p class="muted">{t("my-work.empty")}</p>}
      <ul class="my-work" aria-label={t("my-work.title")} aria-busy={!isListed.value}>
        {all.slice(first, first + PAGE).map((entry) => (
          <Row
            key={entry.work.id}
            {...entry}
            onOpen={() => reopen(entry).then(close)}
            onDelete={async () => (deleted.value = await remove(entry))}
          />
        ))}
      </ul>
      <Pager first={first} size={PAGE} total={all.length} onMove={(start) => (wantedFirst.value = start)} />
      <p class="small muted">{t("my-work.help")}</p>
      <Forget onForget={() => (deleted.value = undefined)} />
    </>
  );
}

function Row({ onOpen, onDelete, ...entry }: Entry & { onOpen: () => void; onDelete: () => void }) {
  const isRenaming = useSignal(false);
  const { work, record } = entry;
  const name = titleOf(work);
  const answered = work.answers.filter((round) => Object.values(round).some(Boolean)).length;
  const facts = [moment(record.changedAt), t(`my-work.origin.${work.origin}`)];
  if (answered) facts.push(t("my-work.answered", { count: answered }));

  function endRenaming(typed: string) {
    if (isRenaming.value && typed.trim() !== name) void rename(entry, typed.trim());
    isRenaming.value = false;
  }

  return (
    <li aria-current={work.id === workId.value}>
      {isRenaming.value ? (
        <NameBox name={name} onEnd={endRenaming} />
      ) : (
        <button type="button" class="link clipped my-work-name" title={name} onClick={onOpen}>
          {name}
        </button>
      )}
      <span class="small muted my-work-facts">
        {facts.join(" · ")} {work.id === workId.value && <span class="badge">{t("my-work.is-open")}</span>}
      </span>
      <span class="small my-work-actions">
        <button
          type="button"
          class="quiet"
          aria-label={t("my-work.rename.label", { name })}
          onClick={() => (isRenaming.value = true)}
        >
          {t("my-work.rename")}
        </button>
        <button type="button" class="quiet" aria-label={t("my-work.delete.label", { name })} onClick={onDelete}>
          {t("my-work.delete")}
        </button>
      </span>
    </li>
  );
}

function NameBox({ name, onEnd }: { name: string; onEnd: (typed: string) => void }) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    // Escape must not close the dialog as well.
    event.preventDefault();
    onEnd(event.key === "Enter" ? (box.current?.value ?? name) : name);
  }
  return (
    <input
      ref={box}
      type="text"
      aria-label={t("my-work.name")}
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={(event) => onEnd(event.currentTarget.value)}
    />
  );
}

/** It cannot be undone, so it asks once. */
function Forget({ onForget }: { onForget: () => void }) {
  const stage = useSignal<"offered" | "asked" | "done">("offered");
  async function forget() {
    await forgetEverything();
    onForget();
    stage.value = "done";
  }
  if (stage.value === "done") return <Notice kind="note">{t("my-work.forgotten")}</Notice>;
  if (stage.value === "offered") {
    return (
      <p>
        <button type="button" onClick={() => (stage.value = "asked")}>
          {t("my-work.forget")}
        </button>
      </p>
    );
  }
  return (
    <Notice kind="error">
      <div class="stack">
        {t("my-work.forget.question")}
        <div class="row">
          <button type="button" onClick={() => (stage.value = "offered")}>
            {t("my-work.forget.no")}
          </button>
          <button type="button" onClick={forget}>
            {t("my-work.forget.yes")}
          </button>
        </div>
      </div>
    </Notice>
  );
}
