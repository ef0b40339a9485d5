"""Verdicts as JUnit XML: a violation is a failure, and an unknown verdict an error."""

from lxml import etree

from hanrei.views.printable import printable
from hanrei.views.report.model import Page

_OUTCOMES = {"violated": "failure", "unknown": "error", "skipped": "skipped"}


def junit(*pages: Page) -> bytes:
    """With a suite for each page."""
    root = etree.Element("testsuites", name="hanrei")
    root.extend(map(_suite, pages))
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _suite(page: Page) -> etree._Element:
    entries = [entry for entry in page.entries if entry.verdict]
    outcomes, names = [_OUTCOMES.get(entry.verdict) for entry in entries], [entry.name for entry in entries]
    counts = {"tests": len(entries), "failures": outcomes.count("failure"), "errors": outcomes.count("error")}
    totals, title = {key: str(count) for key, count in counts.items()}, printable(page.title)
    suite = etree.Element("testsuite", totals, name=title, skipped=str(outcomes.count("skipped")))
    for entry, outcome in zip(entries, outcomes, strict=True):
        name = f"{entry.name} ({entry.aside})" if names.count(entry.name) > 1 else entry.name
        case = etree.SubElement(suite, "testcase", classname=title, name=printable(name))
        if outcome:
            told = [line for each in entry.exhibits for line in (*each.sentences, *each.details)]
            lines = [printable(line) for line in (entry.remark, *told, entry.text) if line]
            report = etree.SubElement(case, outcome, message=lines[0] if lines else entry.verdict)
            report.text = "\n".join(lines)
    return suite
