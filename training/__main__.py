"""Rebuild the bundled model: `python -m training CORPORA`. Run it again to resume."""

import argparse
import os
import shutil
from pathlib import Path

import torch

from guard.models.manifest import WORD_LISTS
from guard.models.model_files import BUNDLED
from guard.models.tagger.model import Model
from guard.models.tagger.word_lists import WordLists
from training import agreement, corpora, dictionaries, sieve, word_lists
from training.calibrate import calibrate
from training.export import NEVER_EXIT, export
from training.final_weights import final_weights
from training.network import Network
from training.rounds import Run

ROUNDS = 32


def _sieve_for(network: Network, examples: list[corpora.Example], work: Path) -> sieve.Sieve:
    """Train it once, and keep it for a resumed run."""
    if not (path := work / "sieve.pt").exists():
        export(network, NEVER_EXIT, work, work / "model")
        trainable = [example for example in examples if not example.held_out]
        words = network.words.weight.detach()
        torch.save(sieve.train(words, trainable, Model(work / "model")), path)
    return torch.load(path, weights_only=False)


def rebuild(folder: Path, work: Path, out: Path, start: Path | None, rounds: int) -> None:
    word_lists.build(folder, work / WORD_LISTS)
    agreement.label(folder, work, start or BUNDLED, WordLists(work / WORD_LISTS))
    run = Run.resume(folder, work, start, workers=min(4, os.cpu_count() or 1))
    run.train(rounds)
    network, examples = run.trainer.network, corpora.load(folder, work)
    first_pass = _sieve_for(network, examples, work)
    exits = calibrate(final_weights(network, start), first_pass, examples, work, out)
    run.finish()
    export(final_weights(network, start), exits, work, out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of NAME.train.jsonl.gz files")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work")
    parser.add_argument("--out", type=Path, default=BUNDLED)
    parser.add_argument("--start", type=Path, help="a model folder to go on from")
    arguments = parser.parse_args()
    for path in (*corpora.paths_in(arguments.corpora), dictionaries.ENGLISH_WORDS):
        if not path.is_file():
            parser.error(f"{path} is missing; docs/training.md says what training needs.")
    # The tokenizer's threads break when workers fork.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.set_num_threads(1)
    arguments.work.mkdir(parents=True, exist_ok=True)
    # Copy the starting model, which is needed to the end, since `--out` may be the same folder.
    start = arguments.start and arguments.work / "start"
    if start and not start.exists():
        shutil.copytree(arguments.start, start)
    rebuild(arguments.corpora, arguments.work, arguments.out, start, arguments.rounds)


if __name__ == "__main__":
    main()
