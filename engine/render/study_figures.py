"""The two figures of a study, as SVG: the effects with their intervals, and the shares as bars."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor

from engine.render import svg
from engine.render.escaping import xml
from engine.render.numbers import signed
from engine.render.palette import Role
from engine.render.study import effect_rows
from engine.study.predictors import wording
from engine.study.results import Share, Study, level_labels, level_wording
from engine.study.sketch.claims import percent

ROLES: tuple[Role, ...] = ("head", "added", "for", "difference", "tie", "muted")
"""The colour of each treebank. In print they are told apart by their order too."""
_WIDTH, _TEXT, _SMALL, _LINE, _GAP = 640, 14, 12, 19, 12
_START, _END = 'text-anchor="start"', 'text-anchor="end"'


def _role(number: int) -> Role:
    return ROLES[number % len(ROLES)]


def _line(x1: float, y1: float, x2: float, y2: float, more: str = "") -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" stroke="currentColor" {more}/>'


def _legend(studies: Sequence[Study], shown: Iterable[int], left: float) -> tuple[list[str], float]:
    """A line for each treebank that is shown, if there are several, and the height that they take."""
    parts = [
        svg.label(f"● {studies[at].name[-60:]}", left, _LINE * line - 5, _SMALL + 1, role=_role(at), more=_START)
        for line, at in enumerate(shown, 1)
    ]
    return (parts, _LINE * len(parts) + _GAP) if len(studies) > 1 else ([], 4)


def _axis(ticks: dict[float, str], top: float, bottom: float) -> Iterator[str]:
    for x, text in ticks.items():
        yield _line(x, top, x, bottom, 'opacity="0.14"')
        yield svg.label(text, x, bottom + 16, _SMALL, role="muted")


def _pickable(parts: Sequence[str], pick: str, title: str, y: float, role: Role) -> str:
    """A line of a figure, all of which can be clicked."""
    area = f'<rect x="0" y="{y - _LINE / 2:.1f}" width="{_WIDTH}" height="{_LINE}" fill="none" pointer-events="all"/>'
    return f'<g data-pick="{xml(pick)}"{svg.tint(role)}><title>{xml(title)}</title>{area}{"".join(parts)}</g>'


def effects_plot(studies: Sequence[Study]) -> str:
    """A dot for each estimate on a line for its interval. A click reports the predictor's name."""
    rows, alternation = effect_rows(studies), studies[0].alternation
    labels = {name: svg.shorten(wording(name, alternation)) for name in rows}
    left = max((svg.text_width(each, _TEXT) for each in labels.values()), default=0) + 2 * _GAP
    right = _WIDTH - 62
    ends = [0, *(end for row in rows.values() for each in row if each for end in (each.low, each.high))]
    step = next(
        (each for each in (0.25, 0.5, 1, 2) if max(ends) - min(ends) <= 6 * each), ceil((max(ends) - min(ends)) / 6)
    )
    lowest, highest = min(-1, floor(min(ends) / step)), max(1, ceil(max(ends) / step))

    def x(value: float) -> float:
        return left + (right - left) * (value / step - lowest) / (highest - lowest)

    fitted = [at for at, study in enumerate(studies) if study.regression.effects]
    parts, top = _legend(studies, fitted, left)
    height = len(fitted) * _LINE + _GAP
    bottom = top + len(rows) * height
    ticks = {x(at * step): f"{at * step:g}".replace("-", "−") for at in range(lowest, highest + 1)}
    parts += [*_axis(ticks, top, bottom), _line(x(0), top, x(0), bottom, 'opacity="0.6"')]
    for number, (name, effects) in enumerate(rows.items()):
        parts.append(svg.label(labels[name], left - _GAP, top + (number + 0.5) * height + 5, _TEXT, more=_END))
        for at, effect in enumerate(effects):
            if effect:
                y = top + number * height + _GAP / 2 + (fitted.index(at) + 0.5) * _LINE
                paint = 'class="paper" fill="white"' if effect.low < 0 < effect.high else 'fill="currentColor"'
                marks = [
                    _line(x(effect.low), y, x(effect.high), y, 'stroke-width="2"'),
                    f'<circle cx="{x(effect.estimate):.1f}" cy="{y:.1f}" r="4" stroke="currentColor" {paint}/>',
                    svg.label(signed(effect.estimate), _WIDTH - 6, y + 4, _SMALL + 1, more=_END),
                ]
                title = f"{signed(effect.estimate)}, between {signed(effect.low)} and {signed(effect.high)}"
                parts.append(_pickable(marks, name, title, y, _role(at)))
    first, second = (svg.shorten(each, 24) for each in alternation.names)
    parts += [
        svg.label(f"← {second} first", left, bottom + 36, _SMALL + 1, more=_START),
        svg.label(f"{first} first →", right, bottom + 36, _SMALL + 1, more=_END),
        svg.label("change in log odds, with 95% interval", (left + right) / 2, bottom + 54, _SMALL, role="muted"),
    ]
    return svg.document(parts, _WIDTH, bottom + 62, "The effects of the predictors", studies[0].signature)


def _band(left: float, right: float, y: float, opacity: float) -> str:
    place = f'x="{left:.1f}" y="{y - 7:.1f}" width="{right - left:.1f}" height="14"'
    return f'<rect {place} fill="currentColor" opacity="{opacity}"/>'


def _bar(share: Share, left: float, right: float, y: float) -> list[str]:
    low, end, high = (left + (right - left) * each for each in (share.interval[0], share.share, share.interval[1]))
    return [
        _band(left, right, y, 0.08),
        _band(left, end, y, 0.55),
        _line(low, y, high, y, 'stroke-width="1.5"'),
        svg.label(percent(share.share), right + 44, y + 4, _SMALL + 1, more=_END),
        svg.label(f"{len(share.precedes):,} of {share.total:,}", right + 54, y + 4, _SMALL, role="muted", more=_START),
    ]


def shares_plot(studies: Sequence[Study], by: str) -> str:
    """A bar for the share at each level, with its 95% interval. A click reports the study's number and the level."""
    levels, alternation = level_labels(studies, by), studies[0].alternation
    left = max([50, *(svg.text_width(svg.shorten(each, 24), _TEXT) for each in levels)]) + 2 * _GAP
    right = _WIDTH - 150
    parts, top = _legend(studies, range(len(studies)), left)
    parts.append(svg.label(level_wording(by, alternation), 4, top + 11, _SMALL + 1, role="muted", more=_START))
    top += _LINE
    height = len(studies) * _LINE + _GAP / 2
    bottom = top + len(levels) * height
    parts += _axis({left + (right - left) * at / 4: f"{at / 4:.0%}" for at in range(5)}, top, bottom)
    for number, level in enumerate(levels):
        parts.append(
            svg.label(svg.shorten(level, 24), left - _GAP, top + (number + 0.5) * height + 5, _TEXT, more=_END)
        )
    for at, study in enumerate(studies):
        for number, share in enumerate(study.shares(by, levels)):
            if share.total:
                y = top + number * height + _GAP / 4 + (at + 0.5) * _LINE
                title = "between {} and {}".format(*map(percent, share.interval))
                parts.append(_pickable(_bar(share, left, right, y), f"{at}:{share.label}", title, y, _role(at)))
    first, second = (svg.shorten(each, 24) for each in alternation.names)
    caption = f"how often {first} precedes {second}, with 95% interval"
    parts.append(svg.label(caption, (left + right) / 2, bottom + 36, _SMALL, role="muted"))
    return svg.document(parts, _WIDTH, bottom + 44, f"Shares by {level_wording(by, alternation)}", studies[0].signature)
