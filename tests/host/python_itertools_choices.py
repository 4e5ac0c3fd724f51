from itertools import combinations, combinations_with_replacement, permutations, product
print(list(product("ab", range(2))), list(product((0, 1), repeat=2)), list(product()), list(product("a", "")))
print(list(permutations(range(3))), list(combinations("abcd", 2)), list(combinations_with_replacement("ab", 2)), list(combinations("a", 2)))
