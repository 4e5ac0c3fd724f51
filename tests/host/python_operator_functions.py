import operator as op
print(op.add(1, 2), op.floordiv(7, 2), op.neg(1), op.xor(5, 1), op.le(1, 1), op.contains([1], 1), op.index(True) + 0, op.iadd([1], [2]))
print(op.itemgetter(1)("ab"), op.itemgetter(1, 0)("ab"), op.attrgetter("real.imag")(2), op.methodcaller("split", ",")("a,b"))
