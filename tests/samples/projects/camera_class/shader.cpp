#include "shader.h"
#include <fstream>
#include <iostream>
#include <sstream>

static std::string contents(const char *path)
{
    std::ifstream file;
    file.exceptions(std::ifstream::failbit | std::ifstream::badbit);
    std::stringstream text;
    try {
        file.open(path);
        text << file.rdbuf();
        file.close();
    } catch (std::ifstream::failure &error) {
        std::cout << "Not read: " << error.what() << std::endl;
    }
    return text.str();
}

Shader::Shader(const char *vertexPath, const char *fragmentPath)
{
    std::string texts[] = {contents(vertexPath), contents(fragmentPath)};
    id = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const char *code = texts[stage].c_str();
        unsigned int shader = glCreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &code, NULL);
        glCompileShader(shader);
        report(shader, "stage");
        glAttachShader(id, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(id);
}

Shader::~Shader() { glDeleteProgram(id); }

void Shader::setMat4(const std::string &name, const glm::mat4 &matrix) const
{
    glUniformMatrix4fv(glGetUniformLocation(id, name.c_str()), 1, GL_FALSE, &matrix[0][0]);
}

void Shader::report(GLuint shader, std::string kind)
{
    GLint isCompiled;
    GLchar log[1024];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
    if (!isCompiled) {
        glGetShaderInfoLog(shader, 1024, NULL, log);
        std::cout << kind << ": " << log << std::endl;
    }
}
