"""Explanation pages: one self-contained HTML file that plays a task's solution.

`shared/` has the base template, the style, the player and the board. A task's page is the package
here that has the task's name. It meets the `Subject` protocol and holds `page.html`, which extends
the base template, and any number of `.css` and `.js` files. Styles and scripts are joined in order
of name, the shared ones first and `page.js` last, so scripts share one scope and import nothing.
"""

from gridwright.draw.pages.page import Page, explain

__all__ = ["Page", "explain"]
