project_name: "shop"
statuses: ["To Do", "In Progress", "Done"]
task_prefix: "task"
