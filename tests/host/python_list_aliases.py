rows = [[0] * 2] * 2
rows[0][0] = 1
a = b = [1]
a += [2]
a *= 2
t = u = (1,)
t += (2,)
a.append(a)
print(rows, b, t, u, a is b, [1] is not [1])
