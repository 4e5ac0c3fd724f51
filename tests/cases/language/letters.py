"""A kernel compares bytes with `ord`, and looks letters up in captured bytes."""
import numpy as np
from numba import cuda

ALPHABET = b"ZYXWVUTSRQPONMLKJIHGFEDCBA"


@cuda.jit
def mirror(text):
    i = cuda.grid(1)
    if i < len(text) and ord("a") <= text[i] <= ord("z"):
        text[i] = ALPHABET[text[i] - ord("a")]


text = np.frombuffer(b"a wizard!", np.uint8).copy()
mirror[1, 32](text)
print(text.tobytes().decode())
