"""The states of each thread's stream are Numba's, whatever the seed and the first subsequence."""
from numba.cuda.random import create_xoroshiro128p_states, init_xoroshiro128p_states

states = create_xoroshiro128p_states(5, seed=42)
first = states.copy_to_host()
init_xoroshiro128p_states(states, 2**62 + 5, subsequence_start=3)
second = states.copy_to_host()
print(states.shape, states.size)
