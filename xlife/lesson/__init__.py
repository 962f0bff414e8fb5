"""The lesson on Life: class lists, each pupil's variant, the workbooks and their marking."""
