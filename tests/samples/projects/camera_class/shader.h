#pragma once
#include <glm/glm.hpp>
#include <string>

class Shader
{
public:
    unsigned int id;
    Shader(const char *vertexPath, const char *fragmentPath);
    ~Shader();
    void use() const { glUseProgram(id); }
    void setMat4(const std::string &name, const glm::mat4 &matrix) const;

private:
    static void report(GLuint shader, std::string kind);
};
