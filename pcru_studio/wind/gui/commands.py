"""The menu items for raw weather files."""

from functools import partial
from pathlib import Path

from pcru_studio.engine.corpus import writing
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.wording import counted
from pcru_studio.gui.commands import Commands
from pcru_studio.gui.shell.file_actions import FileActions
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.notices import complain, listed
from pcru_studio.wind.data_files import read_data_file
from pcru_studio.wind.folders import WeatherCorpus, make_corpus
from pcru_studio.wind.reader import WIND
from .forecast import ForecastDialog


def define(commands: Commands, file_actions: FileActions) -> None:
    window, hub, session = commands.window, commands.hub, commands.hub.session
    task = Task(window, hub, "Reading weather files", "No corpus was made.")

    def forecast() -> None:
        if path := saving.ask_to_open(window, "Open a data file", [("Data files", [".tab"])]):
            try:
                ForecastDialog(window, hub, read_data_file(path)).open()
            except PcruError as error:
                complain(window, "The data file was not opened.", str(error))

    def corpus() -> None:
        folder = saving.ask_for_folder(window, "Choose a folder of data files and bulletins")
        kinds = [("Corpus", writing.SUFFIXES)]
        if folder and (path := saving.ask_to_save(window, "Save the corpus", folder.name, kinds)):
            task.run(make_corpus, folder, path, done=partial(open_made, path))

    def open_made(path: Path, found: WeatherCorpus) -> None:
        file_actions.open_corpus(path)
        if found.problems:
            made = f"{path.name} has {counted(len(found.rows), 'row')}."
            complain(window, f"{made} Left out: {len(found.problems):,}.", listed(found.problems))

    add = partial(
        commands.add,
        group="domain",
        enabled=lambda: session.grammar and session.grammar.reader == WIND,
    )
    add("weather_corpus", "Make a Corpus from W&eather Files…", corpus, "folder-table-outline")
    add("weather_forecast", "&Forecast from a Data File…", forecast, "weather-windy")
