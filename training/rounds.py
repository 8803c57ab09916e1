"""Run the rounds of training, with a checkpoint after each so that a stopped run resumes."""

import random
import shutil
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer

from guard.models.manifest import GRAPH, TOKENIZER, WORD_LISTS
from guard.models.tagger.model import Model
from guard.models.tagger.token_windows import Tokeniser
from guard.models.tagger.word_lists import WordLists
from training import corpora, vocabulary
from training.export import export
from training.fit import Trainer
from training.mining import mine
from training.network import Network, backbone_file, from_backbone
from training.sampling import batches, draw_round
from training.thaw import thaw

ROUND_TOKENS = 400_000
_WARM_UP_ROUNDS = 0.5
_MINE_EVERY = 4
_MINING_EXITS = [-5.0, -4.0]
_LAST_PACE = 0.06


def _pace(done: int, rounds: int, progress: float) -> float:
    """Scale the learning rate: a warm-up, a plateau, then linear decay over the last 70%."""
    position = done + progress
    return min(position / _WARM_UP_ROUNDS + 0.01, 1.0, (1 - position / rounds) / 0.7)


def _tokeniser_in(work: Path) -> Tokeniser:
    return Tokeniser(Tokenizer.from_file(str(work / TOKENIZER)), WordLists(work / WORD_LISTS))


@dataclass
class Run:
    """One training run. `folder` has the corpora, and `work` everything that a run keeps."""

    folder: Path
    work: Path
    trainer: Trainer
    losses: dict[int, float]  # by example, for those that were trained on or mined
    trained_on: set[int]
    done: int

    @classmethod
    def resume(cls, folder: Path, work: Path, start: Path | None, workers: int) -> "Run":
        """With no checkpoint, begin from the model folder `start`, or else from the backbone."""
        if (work / "checkpoint.pt").exists():
            saved = torch.load(work / "checkpoint.pt")
            network = Network(len(saved["word_squares"]))
            network.load_state_dict(saved["network"])
            trainer = Trainer(network, workers)
            trainer.optimiser.load_state_dict(saved["optimiser"])
            trainer.word_squares = saved["word_squares"]
            trained_on = set(saved["trained_on"])
            return cls(folder, work, trainer, saved["losses"], trained_on, saved["rounds"])
        if start:
            shutil.copyfile(start / TOKENIZER, work / TOKENIZER)
            network = thaw(start / GRAPH)
        else:
            torch.manual_seed(0)
            examples = corpora.load(folder, work)
            tokenizer, ids = vocabulary.build(backbone_file(TOKENIZER), examples)
            tokenizer.save(str(work / TOKENIZER), pretty=False)
            network = from_backbone(ids)
        return cls(folder, work, Trainer(network, workers), {}, set(), 0)

    def train(self, rounds: int) -> None:
        """Run the remaining rounds. Each reads the sources again, so text can still be added."""
        while self.done < rounds:
            examples = [x for x in corpora.load(self.folder, self.work) if not x.held_out]
            if self.done % _MINE_EVERY == 1:
                export(self.trainer.network, _MINING_EXITS, self.work, self.work / "model")
                self.losses |= mine(Model(self.work / "model"), examples, random.Random(self.done))
            self._round(examples, set(), partial(_pace, self.done, rounds))

    def finish(self) -> None:
        """Run a gentle last round with every written example not yet seen, the held-out too."""
        examples = corpora.load(self.folder, self.work)
        unseen = {x.key for x in examples if x.source == "written"} - self.trained_on
        if unseen:
            examples = [x for x in examples if x.key in unseen or not x.held_out]
            self._round(examples, unseen, lambda progress: _LAST_PACE * (1 - progress))

    def _round(
        self, examples: list[corpora.Example], required: set[int], pace: Callable[[float], float]
    ) -> None:
        began, rng = time.monotonic(), random.Random(self.done)
        tokeniser = _tokeniser_in(self.work)
        drawn = draw_round(examples, self.losses, tokeniser, ROUND_TOKENS, rng, required)
        fresh = self.trainer.run(batches(drawn, rng), pace)
        # Keep at least half of an example's old loss, since one easy draw of values proves little.
        for key, loss in fresh.items():
            self.losses[key] = max(loss, min(self.losses.get(key, 0.0), 1.0) / 2)
        self.trained_on |= fresh.keys()
        self.done += 1
        state = {
            "network": self.trainer.network.state_dict(),
            "optimiser": self.trainer.optimiser.state_dict(),
            "word_squares": self.trainer.word_squares,
            "losses": self.losses,
            "trained_on": list(self.trained_on),
            "rounds": self.done,
        }
        torch.save(state, self.work / "checkpoint.part")
        (self.work / "checkpoint.part").replace(self.work / "checkpoint.pt")
        mean, seconds = statistics.mean(fresh.values()), time.monotonic() - began
        print(f"round {self.done}: loss {mean:.2f} an example, {seconds:.0f} s", flush=True)
