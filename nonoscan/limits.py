"""The largest input that nonoscan accepts. Each limit lies above what people really bring."""

MAX_SIDE = 250
"""Cells along either side of a puzzle."""

MAX_PIXELS = 100_000_000
"""Pixels in an image, checked from its header before it is decoded."""

MAX_IMAGE_SIDE = 32_000
"""Pixels along either side of an image. OpenCV can't warp one that passes 32,767."""

MAX_FILE_BYTES = 200_000_000
"""Bytes in an image or PDF file."""

MAX_TEXT_BYTES = 10_000_000
"""Bytes in a puzzle file or play log, after any decompression."""

MAX_PDF_PAGES = 1000
"""Pages in a PDF."""

MAX_PARTS = 16
"""Pictures to join into one puzzle. Each is compared with every other."""

MAX_TILES = 1000
"""Sprites in a sheet."""

MAX_TYPED_CHARACTERS = 1_000_000
"""Lists and spreadsheets are tried in many ways, which is slow for a file given by mistake."""

MAX_TEXT_LINES = 200_000
"""Lines in a puzzle file. A collection of several thousand puzzles stays below it."""

MAX_LINE_CHARACTERS = 500_000
"""Characters in a line of a puzzle file, other than XML and JSON. A 250×250 URL has 63,000."""

MAX_DIGITS = 9
"""Digits in a size or a run's length."""

MAX_XML_ELEMENTS = 500_000
"""Elements in an XML file. The busiest 250×250 puzzle has 125,000."""

MAX_XML_DEPTH = 50
"""XML elements inside one another."""
