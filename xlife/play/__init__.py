"""What a button or a command does, written once against the `Sheet` protocol."""
