// Blur a picture in OpenCL C. Press Run, then launch the kernel from the form.

#define RADIUS 1

__constant float WEIGHTS[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};

// A pixel beyond the edge repeats the nearest one inside.
float pixel(__global const float *image, int2 at, int2 size)
{
    at = clamp(at, (int2)(0), size - 1);
    return image[at.y * size.x + at.x];
}

__kernel void blur(__global float *out, __global const float *image, int width, int height)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= width || at.y >= height)
        return;

    float sum = 0.0f;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += WEIGHTS[dy + RADIUS][dx + RADIUS] * pixel(image, at + (int2)(dx, dy), (int2)(width, height));
    out[at.y * width + at.x] = sum / 16;
}
