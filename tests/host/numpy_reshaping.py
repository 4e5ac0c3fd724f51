import numpy as np

a = np.arange(6)
print(a.reshape(2, -1), a.reshape((2, 3), order="F"), a.reshape(2, 3).T.ravel(), a.reshape(2, 3).flatten("F"), sep="\n")
b = np.zeros((1, 2, 3))
print(b.squeeze().shape, np.expand_dims(b, -1).shape, b.transpose(2, 0, 1).shape, np.moveaxis(b, 0, -1).shape)
print(b.swapaxes(0, 2).shape, np.atleast_2d(a).shape, np.atleast_3d(a).shape, np.atleast_1d(3), np.resize(a, (2, 4)))
print(np.asfortranarray(b).strides, np.asfortranarray(b).copy().strides, (np.asfortranarray(b[0]) + 1).strides)
