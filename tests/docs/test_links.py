"""The manual's links lead somewhere, and each page can be reached from the README."""

import re
import unittest

from pages import PAGES, ROOT, prose_of


def links_of(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", prose_of(page))
    parts = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_each_link_leads_somewhere(self):
        broken = [f"{page.name}: {path.name}#{anchor}" for page in PAGES for path, anchor in links_of(page)
                  if not path.exists() or (anchor and anchor not in anchors_of(path))]
        self.assertEqual(broken, [])

    def test_the_readme_lists_each_page(self):
        listed = {path for path, _ in links_of(ROOT / "README.md")}
        self.assertEqual([page.name for page in PAGES[1:] if page not in listed], [])


if __name__ == "__main__":
    unittest.main()
