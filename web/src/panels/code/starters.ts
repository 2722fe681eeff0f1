/** The two programs that the editor can start from. */
import textbook from "../../../../py/adaboost_lab/textbook.py";
import { t } from "../../i18n";

const comment = (name: string) => `# ${t(`code.starter.${name}`)}`;

/** The textbook's file as it is, with a call of `record` wherever a round ends, and a run on the open table. */
export function textbookProgram(): string {
  const recording = textbook
    .replace(/^( +)return \[\(0\.5, stump\)\]/m, "$1record(votes=votes, error=error)\n$&")
    .replace(/^( +)model\.append/m, "$1record(votes=votes, error=error, alpha=alpha, weights=weights)\n$&");
  return `${recording}

${comment("run")}
model = train(X, y, rounds=10)
print("${t("code.starter.wrong")}", (predict(X, model) != y).sum(), "/", len(y))
`;
}

/** Each step that is left to fill in, with one way to write it. Its name is what it raises: see failures.py. */
export const ANSWERS: Record<string, string> = {
  stump: `best, least = None, np.inf
for column in range(X.shape[1]):
    for threshold in np.unique(X[:, column]):
        for sign in (-1, 1):
            stump = (column, threshold, sign)
            error = weights[stump_votes(X, stump) != y].sum()
            if error < least - 1e-12:
                best, least = stump, error
return best`,
  error: "return weights[votes != y].sum()",
  alpha: "return 0.5 * np.log((1 - error) / error)",
  weights: `weights = weights * np.exp(-alpha * y * votes)
return weights / weights.sum()`,
};

function blank(signature: string, step: string): string {
  return `def ${signature}:
    ${comment(step)}
    raise NotImplementedError("${step}")`;
}

export function exerciseProgram(): string {
  return `${comment("exercise")}
import numpy as np


def stump_votes(X, stump):
    column, threshold, sign = stump
    return np.where(X[:, column] <= threshold, sign, -sign)


${blank("best_stump(X, y, weights)", "stump")}


${blank("weighted_error(votes, y, weights)", "error")}


${blank("alpha_for(error)", "alpha")}


${blank("new_weights(weights, votes, y, alpha)", "weights")}


weights = np.full(len(y), 1 / len(y))
for m in range(5):
    votes = stump_votes(X, best_stump(X, y, weights))
    record(votes=votes)
    error = weighted_error(votes, y, weights)
    record(error=error)
    if error == 0:
        break
    alpha = alpha_for(error)
    record(alpha=alpha)
    weights = new_weights(weights, votes, y, alpha)
    record(weights=weights)
`;
}
