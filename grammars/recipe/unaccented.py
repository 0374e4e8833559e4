"""Copies a text without its Spanish accents, as many people type it."""

import sys

import conll

if __name__ == "__main__":
    sys.stdout.buffer.write(conll.unaccented(sys.stdin.buffer.read().decode()).encode())
