"""``python -m nonoscan``."""

from nonoscan.cli import nonoscan_script

if __name__ == "__main__":
    nonoscan_script()
