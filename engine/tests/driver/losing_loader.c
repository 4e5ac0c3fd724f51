// Stands in for the Vulkan loader, which is at REAL_LOADER. The LOST_WAIT-th wait finds its device lost.
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

enum { VK_ERROR_DEVICE_LOST = -4 };
typedef void *LookUp(void *owner, const char *name);

static LookUp *device_function;
static int (*wait_semaphores)(void *, void *, uint64_t);

static int losing_wait(void *device, void *semaphores, uint64_t timeout) {
    static int waits;
    int result = wait_semaphores(device, semaphores, timeout);
    return ++waits == LOST_WAIT ? VK_ERROR_DEVICE_LOST : result;
}

static void *losing_device_function(void *device, const char *name) {
    void *function = device_function(device, name);
    if (!function || strstr(name, "vkWaitSemaphores") != name) return function;
    wait_semaphores = function;
    return losing_wait;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    LookUp *instance_function = dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    void *function = instance_function(instance, name);
    if (!function || strcmp(name, "vkGetDeviceProcAddr")) return function;
    device_function = function;
    return losing_device_function;
}
