"""The lesson's workbooks: a pupil's, the answer key, and the sheet of marks."""
