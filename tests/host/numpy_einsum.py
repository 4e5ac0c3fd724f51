import numpy as np

a, b = np.arange(6).reshape(2, 3), np.arange(9).reshape(3, 3)
for subscripts, operands in [
    ("ij,jk->ik", (a, b)),
    ("ij,jk", (a, b)),
    ("ii", (b,)),
    ("ii->i", (b,)),
    ("ij->j", (a,)),
    ("ji", (a,)),
    ("ij,ij->i", (a, a)),
    ("i,j", (a[0], a[1])),
    ("...j,j->...", (a, b[1])),
    ("ij,jk,kl->l", (a, b, b)),
]:
    print(subscripts, np.einsum(subscripts, *operands).tolist())
