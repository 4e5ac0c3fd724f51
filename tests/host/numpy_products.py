import numpy as np

a, b, v = np.arange(6).reshape(2, 3), np.arange(6.0).reshape(3, 2), np.array([1, 2, 3])
print(a @ b, a @ v, v @ b, v @ v, a.dot(b).dtype, np.dot(2, v), np.inner(a, a), np.outer(v, v[:2]), sep="\n")
stack = np.arange(12).reshape(2, 2, 3)
print(
    stack @ b,
    np.dot(a, stack.mT).shape,
    np.tensordot(stack, a, 2),
    np.vecdot(a, v),
    np.kron([[1, 2]], np.eye(2, dtype=int)),
)
print(np.cross(v, [0, 1, 0]), (a.astype(np.float32) @ b.astype(np.float32)).dtype, np.uint8([200]) @ np.uint8([2]))
