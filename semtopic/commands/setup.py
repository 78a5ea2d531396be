"""`semtopic setup`: do now what the first run would otherwise wait for."""

import argparse

from semtopic.commands.output import Output
from semtopic.corpus.samples import SAMPLES, load_sample
from semtopic.experiments.fit import FitSettings, fit
from semtopic.language.parse import prepare_parsing
from semtopic.language.recipe import PRESETS, Recipe
from semtopic.runtime import progress
from semtopic.runtime.resources import fetch_resources
from semtopic.runtime.settings import resources_folder
from semtopic.workspace.store import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--demo", action="store_true", help="also compute the quick sample's results ahead"
    )


def run(args: argparse.Namespace) -> Output:
    fetch_resources()
    progress.report("Compiling the dictionaries and numerical kernels (once)")
    with progress.listening(None):
        prepare_parsing()
        fit(load_sample(next(iter(SAMPLES))), FitSettings(Recipe(steps=PRESETS["plain"])))
    if args.demo:
        from semtopic.commands.demo import prepare_demo

        prepare_demo(Workspace())
    folder = str(resources_folder())
    return Output({"resources": folder}, f"Ready. The language resources are in {folder}.")
