/* Starts Vulkan, and waits. */
#include <unistd.h>
#include <vulkan/vulkan.h>

int main(void) {
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS) return 1;
    pause();
}
