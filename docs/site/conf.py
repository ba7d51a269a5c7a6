"""Sphinx's settings, for the site and the manual pages. Its two extensions write the sources."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "Trivet"
release = version = os.environ["TRIVET_VERSION"]
extensions = ["breathe", "reference"]
primary_domain = "c"
highlight_language = "none"
smartquotes = False

breathe_default_project = project
breathe_domain_by_extension = {"h": "c"}
breathe_order_parameters_first = True
breathe_show_include = False

# The manual pages need neither the guides nor the packages that read and show them.
if os.environ["TRIVET_BUILDER"] == "html":
    extensions += ["myst_parser", "guides"]
    myst_heading_anchors = 3
    html_theme = "furo"
    html_title = f"{project} {version}"
    html_static_path = ["style.css"]
    html_css_files = ["style.css"]
    html_copy_source = False
    html_show_copyright = False
else:
    root_doc = "reference/index"
    today = f"{project} {version}"  # so that every build gives the same pages
