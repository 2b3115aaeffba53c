"""Reads the tools' HTML as a browser would."""

import json
from html.parser import HTMLParser


class Screen(HTMLParser):
    """`controls` holds each (action, its choices): None for a button, and [] for a text box."""

    def __init__(self, parts):
        super().__init__()
        self.elements, self.text, self.controls, self._open = [], "", [], []
        self.feed("".join(parts.values()))
        assert not self._open

    def _nearest(self, attribute):
        return next(each[attribute] for _, each in reversed(self._open) if attribute in each)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.elements.append((tag, attributes))
        self._open.append((tag, attributes))
        if tag == "button" and "data-action" in attributes and "disabled" not in attributes:
            self.controls.append((json.loads(attributes["data-action"]), None))
        elif tag in ("input", "select"):
            action = json.loads(self._nearest("data-action"))
            ticked = [attributes["value"], ""] if attributes.get("type") == "checkbox" else []
            self.controls.append(({"field": self._nearest("data-field"), **action}, ticked))
        elif tag == "option":
            self.controls[-1][1].append(attributes["value"])
        if tag == "input":
            self._open.pop()

    def handle_endtag(self, tag):
        assert self._open.pop()[0] == tag

    def handle_data(self, data):
        self.text += data
