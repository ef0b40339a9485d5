"""One JUnit file for a whole run, with a suite for each model."""

from collections.abc import Iterator

from lxml import etree

from hanrei.views.entries import entries_of
from hanrei.views.exports.junit import junit
from hanrei.views.json_output import Json
from hanrei.views.report.model import Page, PageEntry


def joint_junit(results: list[Json]) -> str:
    root = etree.Element("testsuites", name="hanrei")
    for result in results:
        root.extend(etree.fromstring(junit(Page(result["model"], "", {"": list(_cases(result))}))))
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.get(total, "0")) for suite in root)))
    etree.indent(root)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8").decode() + "\n"


def _cases(result: Json) -> Iterator[PageEntry]:
    if "error" in result:
        yield PageEntry("model", "", "unknown", remark=result["error"])
        return
    entries = list(entries_of(result))
    for each in result["properties"]:
        told = [entry for entry in entries if entry.sort == "violation" and entry.key in each["keys"]]
        text = " ".join(entry.text for entry in told) or each["sentence"]
        remark = " | ".join(each["keys"]) or each["reason"] or ""
        yield PageEntry(each["name"], text, each["verdict"], each["checker"], remark)
    for word, count in result["failed_on"].items():
        texts = (each.text for each in entries if word in (each.rule, f"{each.sort}s"))
        yield PageEntry(word, "; ".join(texts), "violated", remark=f"{count} found")
    for kind in result["undecided_on"]:
        yield PageEntry(kind, "", "unknown", remark=result["undecided_findings"][kind])
