import numpy as np

np.random.seed(42)
print(np.random.rand(2, 2), np.random.random(), np.random.randn(3), np.random.uniform(-1, 1, 2), np.random.normal(5, 2))
print(np.random.randint(10), np.random.randint(-5, 5, (2, 3)), np.random.randint(0, 256, 5, dtype=np.uint8))
print(np.random.randint(2**40, size=2), np.random.normal([0, 100], 1), np.random.RandomState([1, 2]).random_sample(2))
state = np.random.get_state()
first = np.random.rand()
np.random.set_state(state)
print(first == np.random.rand(), type(first), np.random.bytes(5), np.random.randint(2, size=4, dtype=bool))
