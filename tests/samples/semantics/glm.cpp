// Each report() must give the same number here as it does when g++ compiles this file with the real GLM.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/rotate_vector.hpp>
#include <glm/gtx/transform.hpp>
#include <vector>

void show(const glm::mat4 &m) { for (int i = 0; i < 16; i++) report(glm::value_ptr(m)[i]); }
void show(glm::vec3 v) { report(v.x); report(v.g); report(v[2]); }
struct Vertex { glm::vec3 position; glm::vec2 uv; };

int main() {
    glm::vec3 eye(2, 3.5, 6), target{0.5f, 0, -1}, up = glm::vec3(0, 1, 0);
    show(glm::perspective(glm::radians(50.0f), 1.5f, 0.3f, 40.0f));
    show(glm::perspectiveLH_ZO(0.9f, 1.5f, 0.3f, 40.0f));
    show(glm::perspectiveFov(0.9f, 640.0f, 480.0f, 0.3f, 40.0f));
    show(glm::frustumRH(-0.2f, 0.4f, -0.1f, 0.3f, 0.5f, 9.0f));
    show(glm::ortho(-2.0f, 4.0f, -1.0f, 3.0f, 0.5f, 9.0f));
    show(glm::ortho(0.0f, 640.0f, 480.0f, 0.0f));
    show(glm::lookAt(eye, target, up));
    show(glm::lookAtLH(eye, {0, 0, 0}, up));

    glm::mat4 m(1.0f);
    m = glm::translate(m, eye);
    m = glm::rotate(m, 0.7f, glm::vec3(1, 2, 3));
    m *= glm::scale(glm::vec3(2, 3, 4));
    show(m); show(glm::inverse(m)); show(glm::transpose(m)); show(glm::mat4(glm::mat3(m))); show(m * 2.0f - m);
    show(glm::vec3(m * glm::vec4(eye, 1))); show(glm::vec3(glm::vec4(eye, 1) * m)); show(glm::vec3(m[3]));
    m[3] = glm::vec4(1, 2, 3, 1); m[0][1] = 5; show(m); show(glm::make_mat4(&m[0][0]));
    show(glm::mat4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)); show(glm::identity<glm::mat4>());

    show(glm::normalize(glm::cross(eye - target, up))); show(-eye * target / 2.0f); show(glm::mix(eye, up, 0.25f));
    report(glm::dot(eye, target)); report(glm::length(eye)); report(glm::distance(eye, up)); report(glm::pi<float>());
    report(glm::clamp(7, 0, 5) / 2); eye += 0.5f * up; show(eye); show(glm::rotate(eye, 0.4f, target));

    glm::quat q = glm::angleAxis(0.8f, glm::normalize(eye)) * glm::quat(glm::vec3(0.1f, 0.2f, 0.3f));
    show(glm::mat4_cast(q)); show(q * target); show(glm::toMat4(glm::inverse(q))); report(glm::quat(1, 2, 3, 4).x);

    std::vector<Vertex> vertices = {{{1, 2, 3}, {4, 5}}, {glm::vec3(6), glm::vec2(7, 8)}};
    report(sizeof(Vertex)); report(sizeof(glm::mat4)); report((&vertices[0].position.x)[9]);
    return 0;
}
