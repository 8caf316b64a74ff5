# The static site: `make pages`. pages/course.py supplies its files and navigation.
site_name: Warpshop
docs_dir: pages/assets
site_dir: build/pages
strict: true
use_directory_urls: false
hooks: [pages/course.py]
extra_css: [course.css]
plugins: [search]

validation:
  links:
    anchors: warn
    unrecognized_links: warn

theme:
  name: material
  font: false # so that the site asks nothing of any other host
  # toc.integrate leaves one sidebar, and so room for 100 columns of code in 1280 pixels.
  features: [content.code.copy, navigation.footer, search.highlight, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal

markdown_extensions:
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tasklist
  - sane_lists
  - toc:
      permalink: true
