import numpy as np

image = (np.arange(48).reshape(4, 4, 3) * 5).astype(np.uint8)
grey = (image @ np.array([0.299, 0.587, 0.114])).astype(np.uint8)
print(grey, image.reshape(2, 2, 2, 2, 3).mean(axis=(1, 3))[..., 0], image[..., ::-1][0, 0], 255 - grey[0], sep="\n")
print(np.bincount(grey.ravel() // 64), image.transpose(2, 0, 1).max(axis=(1, 2)), image.sum(2).dtype)
