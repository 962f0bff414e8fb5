"""PNG and GIF pictures of both games. Only this package imports Pillow."""
