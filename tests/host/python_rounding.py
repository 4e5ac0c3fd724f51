print(round(0.5), round(1.5), round(2.5), round(-2.5), round(2.675, 2), round(1234.5678, -2), round(25, -1), round(35, -1))
print(round(1e20), round(0.125, 2), round(-0.4), round(-0.4, 0), round(7, 2), round(1 / 3, 30))
