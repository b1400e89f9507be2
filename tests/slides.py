"""Reads a figure back from its SVG."""

from xml.etree import ElementTree


def texts_of(svg):
    """Each piece of text, with its place."""
    elements = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [(each.text or "", float(each.get("x")), float(each.get("y"))) for each in elements]


def words_of(svg):
    return [text for text, _, _ in texts_of(svg)]
