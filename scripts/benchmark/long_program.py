"""Writes a GLFW program of about this many lines, with its matrices in the wrong order, and checks it."""

import subprocess
import sys
from pathlib import Path

START = """#include <GL/glew.h>
#include <GLFW/glfw3.h>
#include <glm/glm.hpp>
const char *vertexText = R"(#version 330 core
layout(location = 0) in vec3 position;
uniform mat4 projection, view, model;
void main() { gl_Position = model * view * projection * vec4(position, 1.0); })";
const float corners[] = {-1, 0, 0, 1, 0, 0, 0, 2, 0};
GLuint program;
void send(const char *name, const glm::mat4 &matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, &matrix[0][0]);
}
"""
PART = """
void drawPart{index}(float seconds)
{{
    const int column = {index} % 20;
    const int row = {index} / 20;
    glm::vec3 place(column - 9.5f, row - 7.0f, 0.0f);
    float size = 0.3f;
    if (column % 2 == 0) {{
        size *= 0.8f;
    }}
    glm::mat4 model = glm::translate(glm::mat4(1.0f), place);
    model = glm::rotate(model, seconds + 0.001f * {index}, glm::vec3(0, 1, 0));
    model = glm::scale(model, glm::vec3(size));
    send("model", model);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}}
"""
MAIN = """int main() {{
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(800, 600, "parts", NULL, NULL);
    program = glCreateProgram();
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &vertexText, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
    glEnable(GL_DEPTH_TEST);
    while (!glfwWindowShouldClose(window)) {{
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        send("projection", glm::perspective(0.8f, 800.0f / 600.0f, 1.0f, 100.0f));
        send("view", glm::lookAt(glm::vec3(0, 0, 25), glm::vec3(0), glm::vec3(0, 1, 0)));
{calls}
        glfwSwapBuffers(window);
    }}
}}
"""

if __name__ == "__main__":
    indices = range((int(sys.argv[1]) - (START + MAIN).count("\n")) // (PART.count("\n") + 1) + 1)
    calls = "\n".join(f"        drawPart{index}(glfwGetTime());" for index in indices)
    parts = "".join(PART.format(index=index) for index in indices)
    Path("parts.cpp").write_text(START + parts + MAIN.format(calls=calls))
    check = subprocess.run([sys.executable, "-m", "frustumlab", "check", "parts.cpp", "--diff"], capture_output=True)
    if b"+void main() { gl_Position = projection * view * model" not in check.stdout:
        sys.exit("The mistake was not mended.")
