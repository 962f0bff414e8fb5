"""Life in workbooks that xlife did not make."""
