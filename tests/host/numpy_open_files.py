import io

import numpy as np

file = io.BytesIO()
np.save(file, np.arange(3))
np.save(file, np.float32([0.5]))
file.seek(0)
print(np.load(file), np.load(file))

np.arange(9).tofile("raw.bin")
with open("raw.bin", "rb") as file:
    print(np.fromfile(file, int, 2), np.fromfile(file, int, 3), np.fromfile(file, int, offset=8))

text = "title\n# sizes\n2 3\n1 2 3\n4 5 6\n"
for file in (io.StringIO(text), io.BytesIO(text.encode())):
    print(np.loadtxt(file, skiprows=1, max_rows=1), np.loadtxt(file).tolist())
print(np.loadtxt((line for line in ["1 2\n", "3 4\n", "5 6\n"]), skiprows=2))
print(np.genfromtxt(["True,,false"], bool, delimiter=","))

file = io.BytesIO()
np.savetxt(file, [3, 1], "%d")
np.savez("named", a=[1], allow_pickle=False)
print(file.getvalue(), np.load("named.npz").files)
