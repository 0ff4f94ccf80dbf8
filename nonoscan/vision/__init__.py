"""Pixels to data. ``pipeline`` calls the stages in order.

Images are RGB ``uint8`` arrays of shape (height, width, 3). Image points are ``(x, y)``, with
whole numbers at the centres of pixels. This file imports nothing, so that it loads no OpenCV.
"""
