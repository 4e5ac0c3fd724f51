import numpy as np

a = np.zeros((2, 3))


def assign():
    a[0] = [1, 2]


mistakes = [
    assign,
    lambda: a.reshape(4, 2),
    lambda: bool(a),
    lambda: np.array([[1], [2, 3]]),
    lambda: a.sum(axis=2),
    lambda: a.dot(a),
    lambda: np.concatenate([a, a.T]),
    lambda: np.zeros(-1),
    lambda: a[:0].max(),
    lambda: np.arange(3) ** -1,
    lambda: np.broadcast_to(a, (2, 2, 3)).fill(1),
]
for mistake in mistakes:
    try:
        mistake()
    except ValueError as error:
        print(error)
