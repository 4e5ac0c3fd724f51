import random
random.seed(42)
print(random.random(), random.randint(1, 100), random.randrange(0, 50, 5), random.uniform(-1, 1), random.choice("abcdef"), random.getrandbits(70))
deck = list(range(10))
random.shuffle(deck)
print(deck, random.sample(deck, 3), random.sample(range(1000), 4), random.choices("ab", weights=[1, 3], k=5), random.choices(deck, k=2))
own = random.Random(0)
print([round(x, 12) for x in (own.gauss(0, 1), own.gauss(0, 1), own.normalvariate(5, 2), own.expovariate(2))])
