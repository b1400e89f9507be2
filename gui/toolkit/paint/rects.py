"""Laying things out by cutting strips off a rectangle, which shrinks by as much."""

from pygame import FRect


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.left, rect.top, rect.width, height)
    rect.update(rect.left, rect.top + height + gap, rect.width, max(0, rect.height - height - gap))
    return strip


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.left, rect.bottom - height, rect.width, height)
    rect.height = max(0, rect.height - height - gap)
    return strip


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(rect.left, rect.top, width, rect.height)
    rect.update(rect.left + width + gap, rect.top, max(0, rect.width - width - gap), rect.height)
    return strip


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(rect.right - width, rect.top, width, rect.height)
    rect.width = max(0, rect.width - width - gap)
    return strip


def columns(rect: FRect, count: int, gap: float = 4) -> list[FRect]:
    width = (rect.width - gap * (count - 1)) / count
    return [FRect(rect.left + index * (width + gap), rect.top, width, rect.height) for index in range(count)]
