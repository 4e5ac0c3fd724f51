"""Every star pulls on every other. Press on the sky to pull on them all."""

import math

import numpy as np
from numba import cuda, float32

STARS, TILE = 512, 64
WIDTH, HEIGHT = 240, 160
SCALE = 50  # Pixels in a unit of length.


@cuda.jit(device=True)
def pull(dx, dy, mass):
    squared = dx * dx + dy * dy + float32(0.01)
    strength = mass / (squared * math.sqrt(squared))
    return dx * strength, dy * strength


@cuda.jit
def accelerate(position, velocity, hand_x, hand_y, hand_mass, dt):
    tile = cuda.shared.array((TILE, 2), dtype=float32)
    i, thread = cuda.grid(1), cuda.threadIdx.x
    x, y = position[i, 0], position[i, 1]
    ax, ay = pull(hand_x - x, hand_y - y, hand_mass)
    for start in range(0, STARS, TILE):
        tile[thread, 0] = position[start + thread, 0]
        tile[thread, 1] = position[start + thread, 1]
        cuda.syncthreads()
        for j in range(TILE):
            px, py = pull(tile[j, 0] - x, tile[j, 1] - y, float32(1 / STARS))
            ax += px
            ay += py
        cuda.syncthreads()
    velocity[i, 0] += ax * dt
    velocity[i, 1] += ay * dt


@cuda.jit
def move_and_draw(position, velocity, sky, dt):
    i = cuda.grid(1)
    position[i, 0] += velocity[i, 0] * dt
    position[i, 1] += velocity[i, 1] * dt
    column = position[i, 0] * SCALE + WIDTH // 2
    row = position[i, 1] * SCALE + HEIGHT // 2
    if 0 <= column < WIDTH and 0 <= row < HEIGHT:
        # Two stars may share a pixel.
        cuda.atomic.add(sky, (int(row), int(column)), 1)


@cuda.jit
def fade(sky, trail):
    x, y = cuda.grid(2)
    sky[y, x] *= trail


random = np.random.default_rng(3)
radius = np.sqrt(random.uniform(0.01, 1.4, (STARS, 1)))
angle = random.uniform(0, 2 * np.pi, STARS)
outward = np.stack([np.cos(angle), np.sin(angle)], axis=1)
onward = np.stack([-np.sin(angle), np.cos(angle)], axis=1)
position = cuda.to_device((outward * radius).astype(np.float32))
velocity = cuda.to_device((onward * np.sqrt(radius) * 0.85).astype(np.float32))
sky = cuda.to_device(np.zeros((HEIGHT, WIDTH), dtype=np.float32))


# live: dt 0.0 to 0.05, trail 0.0 to 0.99, return 0 to 2
def frame(pointer=None, dt=0.01, trail=0.9):
    x, y, pressed = pointer or (0, 0, False)
    x, y = (x - WIDTH // 2) / SCALE, (y - HEIGHT // 2) / SCALE
    hand = np.float32(x), np.float32(y), np.float32(pressed)
    fade[(WIDTH // 16, HEIGHT // 16), (16, 16)](sky, np.float32(trail))
    accelerate[STARS // TILE, TILE](position, velocity, *hand, np.float32(dt))
    move_and_draw[STARS // TILE, TILE](position, velocity, sky, np.float32(dt))
    return sky


frame()

# Try this: while it plays, delete `* math.sqrt(squared)`
# for the gravity of a flat world.
