"""The lesson's workbooks: a pupil's, and the answer key."""
