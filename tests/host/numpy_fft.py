import numpy as np

np.set_printoptions(precision=5, suppress=True)
x = np.array([1.0, 2, 0, -1, 3, 5])
for result in (
    np.fft.fft(x),
    np.fft.fft(x, 4, norm="ortho"),
    np.fft.ifft(x, 7),
    np.fft.rfft(x),
    np.fft.fft2(x.reshape(2, 3)),
):
    print(result.round(5) + 0)
print(np.fft.irfft(np.fft.rfft(x)).round(5) + 0, np.allclose(np.fft.irfft(np.fft.rfft(x[:5]), 5), x[:5]))
print(np.fft.fftfreq(5, 0.1), np.fft.rfftfreq(4), np.fft.fftshift(np.arange(5)), np.fft.ifftshift(np.eye(3)))
print(np.fft.fft(x.astype(np.float32)).dtype, np.allclose(np.fft.irfft2(np.fft.rfft2(np.eye(4))), np.eye(4)))
