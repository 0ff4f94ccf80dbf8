"""All that touches a device: the screen, the clipboard, the pointer and a phone."""
