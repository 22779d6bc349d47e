- id: orchplan
  name: orchplan check
  description: Check the task lists and plans that coding agents will run.
  entry: orchplan check
  language: node
  files: (?i)\.(md|mdx|markdown)$|(^|/)\.taskmaster/tasks/tasks\.json$|(^|/)\.beads/issues\.jsonl$
  # A plan may span many files, and two processes must not fix it at once.
  require_serial: true
