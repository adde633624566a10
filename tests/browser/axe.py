"""Accessibility, as axe-core judges it."""

from tests.support import CHECKOUT

_SOURCE = CHECKOUT / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
_RUN = """async () => {
    // A colour that is still fading in has too little contrast.
    document.getAnimations().filter(each => each instanceof CSSTransition).forEach(each => each.finish());
    return (await axe.run({resultTypes: ["violations"]})).violations;
}"""


def serious_violations(page):
    """What is wrong with the page as it stands, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SOURCE.read_text())
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in page.evaluate(_RUN)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
