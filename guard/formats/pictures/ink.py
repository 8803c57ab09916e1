"""Separate a picture's ink from its background, so that every theme reads as print on paper."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]

FAINTEST = 40  # of 255: a smaller contrast is noise or a gradient
LOWEST_LINE = 6  # pixels: smaller text cannot be read
_STRIP = 96  # pixels: narrow enough to hold one column of text, and a level piece of a skewed line
_MOST_SKEW = 12  # degrees


def _sliding(grey: Grey, size: int, axis: int, pick: Callable[[Grey, Grey], Grey]) -> Grey:
    """The minimum or maximum of the odd number `size` of pixels around each pixel."""
    rows = np.pad(grey.swapaxes(0, axis), ((size // 2, size // 2), (0, 0)), "edge")
    covered = 1
    while covered < size:
        step = min(covered, size - covered)
        rows, covered = pick(rows[:-step], rows[step:]), covered + step
    return rows.swapaxes(0, axis)


def _square(grey: Grey, size: int, pick: Callable[[Grey, Grey], Grey]) -> Grey:
    return _sliding(_sliding(grey, size, 0, pick), size, 1, pick)


def _is_flat(grey: Grey, length: int) -> Mask:
    """Which pixels lie in a level run of about one shade."""
    length |= 1
    spread = _sliding(grey, length, 1, np.maximum) - _sliding(grey, length, 1, np.minimum)
    return _sliding(spread, length, 1, np.minimum) < FAINTEST // 2


def _without_uprights(grey: Grey, reach: int) -> Grey:
    """The median of each pixel and one on either side, so that a grid does not cut a blank row."""
    padded = np.pad(grey, ((0, 0), (reach, reach)), "edge")
    left, right = padded[:, : -2 * reach], padded[:, 2 * reach :]
    return np.clip(grey, np.minimum(left, right), np.maximum(left, right))


def _nearest_above(grey: Grey, is_flat: Mask, otherwise: Grey) -> Grey:
    """For each pixel, the level of the nearest flat pixel above it."""
    levels = otherwise.copy()
    for row in range(1, len(grey)):
        levels[row] = np.where(is_flat[row - 1], grey[row - 1], levels[row - 1])
    return levels


def ink_of(image: Image.Image, line_height: int) -> Grey:
    """How far each pixel of a grey image is from the background around it.

    The background is the image's closing for dark text and its opening for light text. The two
    are equal wherever there is no thin stroke, so the edge of a bubble or a panel leaves no ink.
    """
    grey, width = np.asarray(image), line_height * 2 // 3 | 1
    darkest = _square(_square(grey, width, np.minimum), width, np.maximum)
    lightest = _square(_square(grey, width, np.maximum), width, np.minimum)
    middle = darkest // 2 + lightest // 2
    # The blank rows above and below a line tell its background, even in a tight highlight.
    # Where those two differ, the median of the neighbourhood decides.
    step = max(2, round(line_height / 4))
    size = -(-image.width // step), -(-image.height // step)
    coarse = image.resize(size, Image.Resampling.NEAREST).filter(ImageFilter.MedianFilter(7))
    median = np.asarray(coarse.resize(image.size, Image.Resampling.NEAREST))
    smooth = _without_uprights(grey, max(2, line_height // 6))
    is_flat = _is_flat(smooth, 2 * line_height)
    above = _nearest_above(smooth, is_flat, median) >= middle
    below = _nearest_above(smooth[::-1], is_flat[::-1], median[::-1])[::-1] >= middle
    is_light = np.where(above == below, above, median >= middle)
    ink: Grey = np.where(is_light, lightest - grey, grey - darkest)
    # A highlight's outermost rows are background too. Unlike a rule, they are several deep.
    depth = _sliding(smooth, 3, 0, np.maximum) - _sliding(smooth, 3, 0, np.minimum)
    is_deep = _sliding(depth, 3, 0, np.minimum) < 4
    ink[_is_flat(grey, 4 * line_height) & (above != below) & is_deep] = 0
    return ink


def runs(is_set: Mask | np.bool_) -> list[tuple[int, int]]:
    """The start and end of each run of true values."""
    edges = np.flatnonzero(np.diff(is_set, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def line_height(ink: Grey) -> int | None:
    """The usual height of a line of text, or None if nothing looks like one."""
    heights, weights = [], []
    for left in range(0, ink.shape[1], _STRIP):
        strip = ink[:, left : left + _STRIP] > FAINTEST
        crossings = (strip[:, 1:] & ~strip[:, :-1]).sum(axis=1)
        # Rules and borders cross every row alike, so only what exceeds them is text.
        ruled = np.percentile(crossings, 15) if len(crossings) > _STRIP else 0
        for top, bottom in runs(crossings > ruled):
            if bottom - top >= LOWEST_LINE:
                heights.append(bottom - top)
                weights.append(crossings[top:bottom].mean() - ruled)
    if not heights:
        return None
    order = np.argsort(heights)
    totals = np.cumsum(np.take(weights, order))
    return int(heights[order[np.searchsorted(totals, 0.6 * totals[-1])]])


def _long_runs(ink: Grey, length: int, axis: int) -> Grey:
    length |= 1
    return _sliding(_sliding(ink, length, axis, np.minimum), length, axis, np.maximum)


def without_rules(ink: Grey, height: int) -> tuple[Grey, Mask]:
    """The ink less its grid lines, borders and underlines, and where the upright ones were."""
    upright, level = _long_runs(ink, height * 3, 0), _long_runs(ink, height * 4, 1)
    rules = np.maximum(upright, level)
    # A printed rule has uneven edges, so what is not much darker than a rule beside it goes too.
    around = _square(rules, 3, np.maximum)
    is_rule = (rules > 0) & (ink // 2 < rules) | (ink < around)
    is_upright = _long_runs(ink, height * 5 // 4, 0) > FAINTEST // 3
    return np.where(is_rule, 0, ink).astype(np.uint8), is_upright


def skew(ink: Grey) -> float:
    """The degrees by which to turn the picture anticlockwise so that its lines are level."""
    ys, xs = np.nonzero(ink[:, ::3] > FAINTEST)
    if len(ys) < 200:
        return 0
    every = len(ys) // 30_000 + 1
    ys, xs = ys[::every], xs[::every] * 3

    def sharpness(degrees: float) -> float:
        rows = np.rint(ys - xs * np.tan(np.radians(degrees))).astype(int)
        return float(np.square(np.bincount(rows - rows.min())).sum())

    rough = max(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.5), key=sharpness)
    best = float(max(rough + np.arange(-0.4, 0.41, 0.1), key=sharpness))
    return best if abs(best) > 0.15 and sharpness(best) > 1.05 * sharpness(0) else 0
