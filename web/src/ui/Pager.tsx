import { count } from "../format";
import { t } from "../i18n";
import { IconButton } from "./Icon";

/** Pages through a long table. `first` counts from 0. It shows nothing when one page holds everything. */
export function Pager(props: { first: number; size: number; total: number; onMove: (first: number) => void }) {
  const { first, size, total, onMove } = props;
  if (total <= size) return null;
  const lastPage = Math.floor((total - 1) / size) * size;
  const range = { from: count(first + 1), to: count(Math.min(first + size, total)), total: count(total) };
  return (
    <span class="pager">
      <IconButton icon="first" label={t("pager.first")} disabled={first === 0} onClick={() => onMove(0)} />
      <IconButton icon="back" label={t("pager.back")} disabled={first === 0} onClick={() => onMove(first - size)} />
      <span>{t("pager.range", range)}</span>
      <IconButton
        icon="forward"
        label={t("pager.forward")}
        disabled={first >= lastPage}
        onClick={() => onMove(first + size)}
      />
      <IconButton icon="last" label={t("pager.last")} disabled={first >= lastPage} onClick={() => onMove(lastPage)} />
    </span>
  );
}
