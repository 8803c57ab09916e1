"""Fit the thresholds of the sieve and the exits, and the decision's curve, on held-out text."""

import math
import random
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from guard.core.labels import LABELS, default_tier
from guard.core.parallel import ordered_map
from guard.decide.policy import Policy
from guard.decide.scores import Calibration
from guard.detect.detector import Detector
from guard.models.manifest import CALIBRATION, SIEVE
from guard.models.tagger.model import Model
from guard.models.tagger.sieve import REACH
from guard.settings import Settings
from guard.text.normalise import Normalised
from training import markup, sieve
from training.corpora import Example
from training.export import NEVER_EXIT, export, write_json
from training.network import WINDOW, Network
from training.redraw import Redrawer

_SIEVE_MAY_LOSE, _GATE_MAY_LOSE = 0.001, 0.0003  # shares of the values that the tagger finds
_TIER1_MARGIN = 1.0  # in logits, below the lowest score of any tier1 value
_FULLY_LABELLED = ("written", "chatbot_ko", "code")
_PERSONAL = {label for label in LABELS if default_tier(label) != "none"}
_TIER1 = {label for label in LABELS if default_tier(label) == "tier1"}

Case = tuple[str, list[tuple[int, int, str]]]


def _cases(examples: list[Example], redraw: Redrawer, fresh_values: bool) -> list[Case]:
    return [markup.join(redraw(example, fresh_values)) for example in examples]


def _detector(folder: Path) -> Detector:
    return Detector(Model(folder), Policy(Settings()))


@torch.no_grad()
def _scores_of_found_values(
    network: Network, first_pass: sieve.Sieve, detector: Detector, cases: list[Case]
) -> Iterator[tuple[list[float], bool]]:
    """For each value that only the tagger finds: its sieve and gate logits, and if it is tier1."""
    network.eval()
    cases = [case for case in cases if any(label in _PERSONAL for *_, label in case[1])]
    cases = [case for case in cases if Normalised(case[0]).text == case[0]]
    scans = ordered_map(detector.scan, [text for text, _ in cases])
    for (text, spans), scan in zip(cases, scans, strict=True):
        tokens = detector.model.tokenise(text)
        ids, classes = (torch.from_numpy(x).long()[None] for x in (tokens.ids, tokens.classes))
        given = ids, classes, torch.ones_like(ids, dtype=torch.bool)
        sieved = first_pass(*given)[0]
        gates = network(*(x[:, :WINDOW] for x in given)).gates[0].amax(0).tolist()
        found = {(span.start, span.end) for span in scan.spans if span.source == "tagger"}
        for start, end, label in spans:
            if (start, end) in found and label in _PERSONAL:
                inside = np.flatnonzero((tokens.starts < end) & (tokens.ends > start))
                near = sieved[max(0, inside[0] - REACH) : inside[-1] + 1 + REACH]
                yield [float(near.max()), *gates], label in _TIER1


def _threshold(scores: np.ndarray, is_tier1: np.ndarray, may_lose: float) -> float:
    return float(min(np.quantile(scores, may_lose), scores[is_tier1].min() - _TIER1_MARGIN))


def fit_calibration(detector: Detector, cases: list[Case]) -> Calibration:
    """Platt scaling of the answers to "anything personal?" and "anything of tier1?"."""
    cases = [case for case in cases if all(label in LABELS for *_, label in case[1])]
    odds, truths = [], []
    scans = ordered_map(detector.scan, [text for text, _ in cases])
    for (_, spans), scan in zip(cases, scans, strict=True):
        for group in (_PERSONAL, _TIER1):
            chance = scan.probability(*group)
            odds.append(math.log(chance / (1 - chance)))
            truths.append(float(any(label in group for *_, label in spans)))
    curve = torch.tensor([1.0, 0.0], requires_grad=True)
    optimiser = torch.optim.LBFGS([curve], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimiser.zero_grad()
        error = torch.nn.functional.binary_cross_entropy_with_logits(
            curve[0] * torch.tensor(odds) + curve[1], torch.tensor(truths)
        )
        torch.autograd.backward(error)
        return error.item()

    optimiser.step(loss)
    return Calibration(*(round(value, 4) for value in curve.tolist()))


def calibrate(
    network: Network, first_pass: sieve.Sieve, examples: list[Example], work: Path, folder: Path
) -> list[float]:
    """Write the model, its sieve and its decision's curve to `folder`. Returns the exits."""
    held_out = [example for example in examples if example.held_out]
    redraw = Redrawer(examples, random.Random(0))
    for name in (CALIBRATION, SIEVE):
        (folder / name).unlink(missing_ok=True)
    export(network, NEVER_EXIT, work, folder)
    cases = _cases(held_out, redraw, False) + _cases(held_out, redraw, True)
    detector = _detector(folder)
    found = list(_scores_of_found_values(network, first_pass, detector, cases))
    scores, is_tier1 = map(np.array, zip(*found, strict=True))
    threshold = _threshold(scores[:, 0], is_tier1, _SIEVE_MAY_LOSE)
    exits = [_threshold(x, is_tier1, _GATE_MAY_LOSE) for x in scores.T[1:]]
    export(network, exits, work, folder)
    sample = (detector.model.tokenise(text) for text, _ in cases[::10])
    sieve.export(first_pass, threshold, sample, folder / SIEVE)
    labelled = _cases([x for x in held_out if x.source in _FULLY_LABELLED], redraw, False)
    calibration = fit_calibration(_detector(folder), labelled)
    write_json(folder / CALIBRATION, asdict(calibration))
    print(f"from {len(found)} values: sieve at {threshold:.2f}, exits at {exits}; {calibration}")
    return exits
