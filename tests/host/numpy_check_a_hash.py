import numpy as np

state = np.arange(1, 5, dtype=np.uint64)
for _ in range(3):
    state = state * np.uint64(6364136223846793005) + 1442695040888963407
    state ^= state >> 33
print(state, (state >> np.uint64(40)).astype(np.float32) / 2**24, state.astype(np.int32), state % 10, state > -1)
