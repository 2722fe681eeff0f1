import type { Line } from "lab:types";
import { say } from "../../i18n";
import { Formula } from "../../ui/Formula";
import "./lines.css";

/** Sentences, each over its formula. */
export function Lines({ lines }: { lines: Line[] }) {
  return (
    <div class="lines">
      {lines.map(({ words, terms, rule, is_detail: isDetail }, index) => (
        <div key={index} class={isDetail ? "line detail" : "line"}>
          {words && <p>{say(words)}</p>}
          {terms.length > 0 && (
            <div class="chain">
              {terms.map((term, place) => (
                <Formula key={place} tex={`\\displaystyle ${term}`} />
              ))}
              {rule && <strong>{say(rule)}</strong>}
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
