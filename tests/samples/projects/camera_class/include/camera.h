#ifndef CAMERA_H
#define CAMERA_H
#include <glm/glm.hpp>

enum Direction { FORWARD, BACKWARD };
const float YAW = -90.0f;
const float ZOOM = 45.0f;

class Camera
{
public:
    glm::vec3 position, front, up;
    float yaw, pitch;
    float zoom;

    Camera(glm::vec3 start = glm::vec3(0.0f), float yaw = YAW, float pitch = 0.0f) : up(0.0f, 1.0f, 0.0f), zoom(ZOOM)
    {
        position = start;
        this->yaw = yaw;
        this->pitch = pitch;
        aim();
    }
    Camera(float x, float y, float z) : Camera(glm::vec3(x, y, z)) {}

    glm::mat4 viewMatrix() const { return glm::lookAt(position, position + front, up); }
    void move(Direction direction, float seconds) { position += (direction == FORWARD ? seconds : -seconds) * front; }

private:
    void aim()
    {
        glm::vec3 along;
        along.x = cos(glm::radians(yaw)) * cos(glm::radians(pitch));
        along.y = sin(glm::radians(pitch));
        along.z = sin(glm::radians(yaw)) * cos(glm::radians(pitch));
        front = glm::normalize(along);
    }
};
#endif
