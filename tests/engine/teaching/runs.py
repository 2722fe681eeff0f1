from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.runs.run import Run, read_for
from adaboost_lab.settings import Settings


def trained(text, options=None, chosen=None, **settings):
    settings = Settings(**settings)
    reading = read_for(settings, Source("", text), ReadOptions(**options or {}))
    run = Run(reading.dataset, settings, chosen=chosen)
    run.finish()
    return run
