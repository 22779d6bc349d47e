- id: orchplan
  name: orchplan check
  description: Check the $select task lists in markdown files.
  entry: orchplan check
  language: node
  files: (?i)\.(md|mdx|markdown)$
