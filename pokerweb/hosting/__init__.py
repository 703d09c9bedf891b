"""Running for many: processes, metrics, the operations page and backups."""
