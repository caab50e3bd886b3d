#include <glad/glad.h>
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <vector>

#include "shader.h"
#include <camera.h>

void onResize(GLFWwindow *window, int width, int height);
void readKeys(GLFWwindow *window);

const unsigned int WIDTH = 800;
const unsigned int HEIGHT = 600;
Camera camera(glm::vec3(0.0f, 1.0f, 6.0f));
float elapsed = 0.0f, previous = 0.0f;

struct Vertex {
    glm::vec3 position;
    glm::vec3 colour;
};

int main()
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
#ifdef __APPLE__
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GL_TRUE);
#endif
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Tents", nullptr, nullptr);
    if (window == NULL) {
        std::cout << "No window" << std::endl;
        glfwTerminate();
        return -1;
    }
    glfwMakeContextCurrent(window);
    glfwSetFramebufferSizeCallback(window, onResize);
    glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    if (!gladLoadGLLoader((GLADloadproc)glfwGetProcAddress)) {
        std::cerr << "No loader\n";
        return -1;
    }
    std::cout << glGetString(GL_VERSION) << std::endl;
    glEnable(GL_DEPTH_TEST);

    Shader shader("shaders/tent.vert", "shaders/tent.frag");
    std::vector<Vertex> vertices = {
        {{-0.5f, 0.0f, 0.5f}, {1, 0, 0}}, {{0.5f, 0.0f, 0.5f}, {0, 1, 0}},
        {{0.0f, 0.0f, -0.5f}, {0, 0, 1}}, {{0.0f, 1.0f, 0.0f}, {1, 1, 1}},
    };
    std::vector<unsigned int> indices{0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 2, 1};
    glm::vec3 places[] = {glm::vec3(0.0f), glm::vec3(2.0f, 0.0f, -3.0f), glm::vec3(-1.5f, 0.0f, -2.0f)};

    unsigned int vao, buffers[2], texture;
    glGenVertexArrays(1, &vao);
    glGenBuffers(2, buffers);
    glBindVertexArray(vao);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, vertices.size() * sizeof(Vertex), &vertices[0], GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * sizeof(unsigned int), indices.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)0);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, colour));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);

    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    int imageWidth, imageHeight, channels;
    unsigned char *image = stbi_load("canvas.png", &imageWidth, &imageHeight, &channels, 0);
    if (image) {
        GLenum format = GL_RGB;
        if (channels == 4)
            format = GL_RGBA;
        glTexImage2D(GL_TEXTURE_2D, 0, format, imageWidth, imageHeight, 0, format, GL_UNSIGNED_BYTE, image);
        glGenerateMipmap(GL_TEXTURE_2D);
    } else {
        std::cout << "No texture" << std::endl;
    }
    stbi_image_free(image);

    while (!glfwWindowShouldClose(window)) {
        float now = static_cast<float>(glfwGetTime());
        elapsed = now - previous;
        previous = now;
        readKeys(window);

        glClearColor(0.1f, 0.1f, 0.1f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        shader.use();
        shader.setMat4("projection", glm::perspective(glm::radians(camera.zoom), (float)WIDTH / (float)HEIGHT, 0.1f, 100.0f));
        shader.setMat4("view", camera.viewMatrix());
        for (unsigned int i = 0; i < 3; i++) {
            glm::mat4 model = glm::mat4(1.0f);
            model = glm::translate(model, places[i]);
            model = glm::rotate(model, glm::radians(25.0f * i), glm::vec3(0.0f, 1.0f, 0.0f));
            shader.setMat4("model", model);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, 0);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    glDeleteVertexArrays(1, &vao);
    glfwTerminate();
    return 0;
}

void readKeys(GLFWwindow *window)
{
    if (glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_PRESS)
        glfwSetWindowShouldClose(window, true);
    if (glfwGetKey(window, GLFW_KEY_W) == GLFW_PRESS)
        camera.move(FORWARD, elapsed);
}

void onResize(GLFWwindow *, int width, int height)
{
    glViewport(0, 0, width, height);
}
