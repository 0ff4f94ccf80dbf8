"""A picture becomes a grid of cells. ``tracing`` calls the stages in order.

Pictures are RGBA ``uint8`` arrays of shape (height, width, 4). Unlike elsewhere in ``vision``,
positions are measured from the picture's edge, so pixel 0 reaches from 0 to 1. This file imports
nothing, so that ``recipe`` loads without OpenCV.
"""
