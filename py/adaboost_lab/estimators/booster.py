"""What the classifier and the regressor share."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import nan
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from adaboost_lab.boosting import ALGORITHMS, Floats, Round, Training, Tree
from adaboost_lab.data import Dataset, Schema
from adaboost_lab.data.pools import as_pool
from adaboost_lab.data.reading import with_range
from adaboost_lab.estimators.features import Array, features_of, text_of
from adaboost_lab.estimators.fitted_tree import FittedTree
from adaboost_lab.estimators.own_learner import OwnLearner, copier, takes_weights
from adaboost_lab.estimators.parameters import AUTOMATIC, parameters_from, settings_from
from adaboost_lab.estimators.protocol import NotFittedError, Parameterised, as_scikit_learn
from adaboost_lab.estimators.targets import labels_of, weights_of
from adaboost_lab.model import Model
from adaboost_lab.model.export import python_function
from adaboost_lab.model.saving import saving
from adaboost_lab.runs.presets import HOMEWORK_ROWS, Shape, filled_in
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.runs.run import problem_for, stop_message
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, render, say


class Booster(Parameterised):
    _estimator_type: ClassVar[str]
    algorithm: str
    estimator: Any = None
    pool: bool = False
    resample: bool | str = AUTOMATIC
    random_state: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train on X, of shape (rows, columns), and y, of shape (rows,). A weight of 2 equals a repeated row."""
        given = settings_from(self.get_params(deep=False), self._defaults())
        dataset, classes = self._dataset(X, y, sample_weight)
        if self.pool:
            dataset = as_pool(dataset)
        shape = Shape(len(dataset), len(classes), dataset.schema.is_pool)
        settings = filled_in(self._chosen(given, dataset), shape)
        if self.estimator is not None and not takes_weights(self.estimator):
            if not self.resample:
                raise LabError("resample.needed", estimator=type(self.estimator).__name__)
            settings = replace(settings, resample=True)

        training = self._trained(dataset, classes, settings, shape)
        if self.resample == AUTOMATIC and self._learnt_by_heart(training):
            settings = replace(settings, resample=True)
            training = self._trained(dataset, classes, settings, shape)
        if not training.rounds:
            raise LabError("model.no-rounds", reason=stop_message(training))

        algorithm = type(training.algorithm)
        values = tuple(classes.tolist()) if classes.dtype.kind in "biufU" else ()
        model = Model(dataset.schema, algorithm, training.calibrated_ensemble(), settings=settings, class_values=values)
        self._adopt(model, classes, training)
        self.stop_ = training.stop
        self.stop_reason_ = render(stop_message(training))
        return self

    def predict(self, X: Any) -> Array:
        return self._predictions(self._scores(X))

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The predictions after round 1, 2, ..."""
        return map(self._predictions, self._staged_scores(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy for a classifier, R² for a regressor."""
        return self._rate(self.predict(X), y, sample_weight)

    def staged_score(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[float]:
        return (self._rate(predicted, y, sample_weight) for predicted in self.staged_predict(X))

    def weights_after(self, m: int) -> Floats:
        """The training rows' weights after round m; 0 gives the starting weights."""
        last = len(self._fitted().ensemble.alphas)
        if self._training is None:
            raise LabError("library.no-training-rows")
        if m not in range(last + 1):
            raise LabError("library.no-such-round", round=str(m), last=last)
        return self._training.weights_after(int(m))

    @property
    def rules_(self) -> list[str]:
        """Each round's learner in words."""
        self._fitted()
        return [repr(each.learner) for each in self.rounds_]

    @property
    def estimators_(self) -> list[Any]:
        """Each round's learner."""
        self._fitted()
        return [each.learner for each in self.rounds_]

    @property
    def estimators_samples_(self) -> list[Array]:
        """The rows that each learner was fitted to, with their repeats, as in scikit-learn's bagging."""
        self._fitted()
        if self._training is None:
            raise AttributeError(render(say("library.no-training-rows")))
        every_row = np.arange(len(self._training.problem.y))
        draws = map(self._training.drawn_rows, range(1, len(self.rounds_) + 1))
        return [every_row if drawn is None else drawn for drawn in draws]

    @property
    def estimator_weights_(self) -> Floats:
        """As in scikit-learn: AdaBoost's are twice the textbooks' alphas, and a round that was not run has 0."""
        scale = 2 if self._fitted().algorithm.is_textbook else 1
        return self._for_every_round([scale * each.alpha for each in self.rounds_], unrun=0.0)

    @property
    def estimator_errors_(self) -> Floats:
        """Each learner's weighted error. As in scikit-learn, a round that was not run has 1."""
        self._fitted()
        return self._for_every_round([each.error for each in self.rounds_], unrun=1.0)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the model; the shares sum to 1, or are all 0 if no column is used."""
        ensemble = self._fitted().ensemble
        if isinstance(ensemble.learners[0], Tree):
            return ensemble.importances(self.n_features_in_)
        theirs = [learner.feature_importances_ for learner in self.estimators_]
        return np.asarray(np.average(theirs, axis=0, weights=np.abs(ensemble.alphas)))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model file that the page and the command also read."""
        text = self._fitted().to_json()
        with saving(path) as file:
            file.write(text)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """An estimator, ready to predict, from a model saved by the library, the command or the page."""
        model = Model.from_json(Path(path).read_bytes())
        if bool(model.schema.classes) != (cls._estimator_type == "classifier"):
            raise LabError(
                "library.other-kind", name="AdaBoostClassifier" if model.schema.classes else "AdaBoostRegressor"
            )
        saved = replace(model.settings or Settings(), algorithm=model.algorithm.name)
        loaded = cls(**parameters_from(saved, cls._defaults()))
        if model.schema.is_pool:
            loaded.pool = True
        loaded._adopt(model, np.array(model.class_values or _as_numbers(model.schema.classes)))
        return loaded

    def to_python(self) -> str:
        """The source of a standalone `predict(row)` that needs only the standard library."""
        return python_function(self._fitted())

    def __getstate__(self) -> dict[str, Any]:
        # A pickle is made to be passed on, so it leaves the training rows behind.
        return {name: None if name == "_training" else value for name, value in vars(self).items()}

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        classifies = self._estimator_type == "classifier"
        takes_many = self.algorithm not in ALGORITHMS or ALGORITHMS[self.algorithm].takes(3)
        return utils.Tags(
            estimator_type=self._estimator_type,
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(multi_class=takes_many) if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=self.estimator is None, sparse=True),
        )

    def get_metadata_routing(self) -> Any:
        """Where scikit-learn's metadata routing is on, `fit` and `score` both take any sample_weight on offer."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _dataset(self, X: Any, y: Any, sample_weight: Any) -> tuple[Dataset, Array]:
        """The rows as the engine takes them, and the classes as the user gave them."""
        features = features_of(X)
        rows, columns = len(features.cells[0]), features.columns()
        label = y.name if isinstance(getattr(y, "name", None), str) else "y"
        while label in (features.names or ()):
            label += "_"
        weights = weights_of(sample_weight, rows)
        classes, targets, weights = self._targets(labels_of(y, rows), weights, label)

        schema = Schema(columns, label, tuple(map(text_of, classes.tolist())), named=features.names is not None)
        matrix = features.matrix(schema, type(self).__name__)
        schema = replace(schema, features=tuple(map(with_range, columns, matrix.T)))
        return Dataset(schema, matrix, targets, weights, lines=np.arange(1, rows + 1)), classes

    def _chosen(self, given: Settings, dataset: Dataset) -> Settings:
        """The settings to train with. An estimator that chooses its own does so here."""
        return given

    def _trained(self, dataset: Dataset, classes: Array, settings: Settings, shape: Shape) -> Training:
        recipe = recipe_for(settings, shape)
        algorithm = ALGORITHMS[recipe.algorithm]
        seed = None if self.random_state is None else settings.seed
        new_learner = None if self.estimator is None else copier(self.estimator, algorithm, classes, seed)
        training = Training(problem_for(dataset), recipe, new_learner=new_learner)
        deque(training, maxlen=0)
        return training

    def _learnt_by_heart(self, training: Training) -> bool:
        """Whether a regressor's first learner fits every row, and so leaves no weight to shift.

        A small table may really be fitted by one of our own trees, and is then solved.
        """
        problem = training.problem
        is_over_at_once = training.stop == "perfect" and len(training.rounds) == 1 and not training.recipe.resample
        is_homework = self.estimator is None and len(problem.y) < HOMEWORK_ROWS
        return is_over_at_once and not problem.n_classes and training.algorithm.has_weights and not is_homework

    def _for_every_round(self, values: list[float], unrun: float) -> Floats:
        settings = self._model.settings
        limit = settings.rounds if settings and settings.rounds else len(values)
        return np.array(values + [unrun] * (limit - len(values)))

    def _adopt(self, model: Model, classes: Array, training: Training | None = None) -> None:
        def shown(learner: Any) -> Any:
            own = isinstance(learner, OwnLearner)
            return learner.estimator if own else FittedTree(learner, model.algorithm, model.schema, classes)

        self._model, self._classes, self._training = model, classes, training
        saved = zip(model.ensemble.learners, model.ensemble.alphas, strict=True)
        rounds = training.rounds if training else [Round(tree, nan, alpha, nan, False) for tree, alpha in saved]
        self.rounds_ = [replace(each, learner=shown(each.learner)) for each in rounds]
        self.n_features_in_ = len(model.schema.features)
        vars(self).pop("feature_names_in_", None)
        if model.schema.named:
            self.feature_names_in_ = np.array([column.name for column in model.schema.features], dtype=object)

    def _fitted(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise as_scikit_learn(NotFittedError)(render(say("library.not-fitted", estimator=type(self).__name__)))
        return self._model

    def _matrix(self, X: Any) -> Floats:
        return features_of(X).matrix(self._fitted().schema, type(self).__name__)

    def _scores(self, X: Any) -> Floats:
        return self._fitted().ensemble.scores(self._matrix(X))

    def _staged_scores(self, X: Any) -> Iterator[Floats]:
        return self._fitted().ensemble.staged_scores(self._matrix(X))

    def _predictions(self, scores: Floats) -> Array:
        decided = self._model.decide(scores)
        if self._model.schema.date_label:
            return np.array(list(map(self._model.schema.show_prediction, decided.tolist())), "datetime64")
        return self._classes[decided] if len(self._classes) else decided

    def _rate(self, predicted: Array, y: Any, sample_weight: Any) -> float:
        return self._quality(predicted, labels_of(y, len(predicted)), weights_of(sample_weight, len(predicted)))

    def _targets(self, labels: Array, weights: Floats | None, name: str) -> tuple[Array, Array, Floats | None]:
        """The classes (none for regression), y as the engine takes it, and the rows' weights."""
        raise NotImplementedError

    def _quality(self, predicted: Array, labels: Array, weights: Floats | None) -> float:
        raise NotImplementedError


def _as_numbers(classes: tuple[str, ...]) -> list[int] | list[str]:
    """Classes that came from a file are text; whole numbers are given back as a data frame would hold them."""
    try:
        numbers = [int(name) for name in classes]
    except ValueError:
        return list(classes)
    return numbers if len(set(numbers)) == len(numbers) else list(classes)
