"""`adaboost-lab train`: read, boost, save, report."""

from argparse import Namespace
from dataclasses import replace
from typing import TypeVar

from adaboost_lab.analysis.cross_validation import Validation
from adaboost_lab.analysis.jobs import Job, Steps
from adaboost_lab.analysis.processes import in_processes, processes_for
from adaboost_lab.analysis.tuning import Choice, Tuning
from adaboost_lab.analysis.verdict import score_from
from adaboost_lab.cli import files, flags, report
from adaboost_lab.cli.findings import Findings
from adaboost_lab.cli.terminal import TERMINAL_INTERVAL, Terminal
from adaboost_lab.data import ReadOptions, read_test
from adaboost_lab.model.export import python_pieces
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.report import Origin, report_pieces
from adaboost_lab.runs.run import Run, read_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import percent

T = TypeVar("T")


def train(arguments: Namespace, terminal: Terminal) -> None:
    settings = flags.chosen(Settings, arguments)
    options = flags.chosen(ReadOptions, arguments)
    if arguments.report_rows and arguments.report is None:
        raise LabError("command.rows-without-report")
    files.check_outputs([arguments.save, arguments.export, arguments.report], [arguments.file, arguments.test])
    source = files.read(arguments.file)
    test_source = None if arguments.test is None else files.read(arguments.test)

    reading = read_for(settings, source, options, files.reading_progress(source, terminal))
    test = None
    test_notes: list[Message] = []
    if test_source is not None:
        options = flags.chosen(ReadOptions, arguments, reading.dataset.schema.classes)
        try:
            test = read_test(test_source, reading, options, files.reading_progress(test_source, terminal), test_notes)
        except LabError as error:
            raise LabError("report.in-test", problem=error.message) from None
    notes = [*reading.notes, *(say("report.in-test", problem=note) for note in test_notes)]

    run = Run(reading.dataset, replace(settings, holdout=settings.holdout or 0), test)
    choice = None
    if settings.preset == "tuned" and not run.schema.is_pool:
        choice = _tuned(run, terminal)
        run = Run(reading.dataset, replace(choice.best.settings, preset="tuned", holdout=run.holdout), test)
    while not run.advance(TERMINAL_INTERVAL):
        terminal.progress(say("command.progress.training", round=len(run.rounds), limit=run.recipe.rounds))

    validated = score_from(choice.best.score, "cross-validation", not run.schema.classes) if choice else None
    if arguments.report is not None and not (run.test or validated):
        validated = _cross_validated(run, terminal)
    findings = Findings(run, choice, validated)
    # Files come first: a pipe that closes early, as with `| head`, must not cost the model.
    if arguments.save is not None:
        files.write(arguments.save, findings.model.json_pieces())
    if arguments.export is not None:
        files.write(arguments.export, python_pieces(run.model(), terminal.language))
    if arguments.report is not None:
        origin = Origin(reading, source.name, test_source.name if test_source else "", test_notes)
        pieces = report_pieces(run, findings.model, origin, terminal.language, arguments.report_rows)
        files.write(arguments.report, pieces)
    print_report = report.print_json if arguments.json else report.print_text
    print_report(run, notes, findings, terminal)


def _tuned(run: Run, terminal: Terminal) -> Choice:
    tuning = Tuning(run.train, run.settings, table_rows=len(run.dataset))
    n_jobs = processes_for(run.train.X.size, tuning.n_trials)
    trials = in_processes(tuning.trial, tuning.n_trials, n_jobs)
    return tuning.choose(_finished(trials, "command.progress.tuning", terminal))


def _cross_validated(run: Run, terminal: Terminal) -> ModelScore | None:
    """A report's reader needs a score on rows that training never saw. Without one, the report says so."""
    try:
        return _finished(Validation(run).whole(), "command.progress.validating", terminal).score
    except LabError:
        return None


def _finished(steps: Steps[T], progress: str, terminal: Terminal) -> T:
    job = Job(steps)
    while (result := job.advance(TERMINAL_INTERVAL)) is None:
        terminal.progress(say(progress, share=percent(job.fraction)))
    return result
