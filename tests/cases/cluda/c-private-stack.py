"""Keep a median window and an explicit stack in private arrays."""
import numpy as np
from reikna import cluda

thr = cluda.ocl_api().Thread.create()
program = thr.compile(r"""
typedef struct { int size; int items[12]; } Stack;
void push(Stack *s, int item) { s->items[s->size++] = item; }
int pop(Stack *s) { return s->items[--s->size]; }

void insertion_sort(float a[], int n)
{
    for (int i = 1; i < n; i++) {
        float key = a[i];
        int j;
        for (j = i - 1; j >= 0 && a[j] > key; j--) a[j + 1] = a[j];
        a[j + 1] = key;
    }
}

__kernel void work(__global float *medians, __global int *fibonacci, __global const float *signal)
{
    const int i = get_global_id(0);
    float window[5];
    for (int k = 0; k < 5; k++) window[k] = signal[i + k];
    insertion_sort(window, 5);
    medians[i] = window[2];

    Stack stack;
    stack.size = 0;
    int leaves = 0;
    for (push(&stack, i); stack.size;) {
        int n = pop(&stack);
        if (n < 2) leaves += n;
        else { push(&stack, n - 1); push(&stack, n - 2); }
    }
    fibonacci[i] = leaves;
}
""")

medians_dev, fibonacci_dev = thr.array(9, np.float32), thr.array(9, np.int32)
program.work(medians_dev, fibonacci_dev, thr.to_device((np.arange(13) * 7 % 11).astype(np.float32)), global_size=9)
medians, fibonacci = medians_dev.get(), fibonacci_dev.get()
