for i in range(5):
    if i == 1:
        continue
    if i == 3:
        break
    print(i)
else:
    print("not reached")
while i:
    i -= 1
else:
    print("ended at", i)
for _ in []:
    pass
else:
    print("empty")
